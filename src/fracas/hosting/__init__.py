"""What happens at a table without a person: creating it, bots, and guides to playing alone."""
