"""What happens at a table without a person: founding it, bots, and guides to playing alone."""
