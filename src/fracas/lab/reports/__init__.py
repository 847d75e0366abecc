"""What the lab answers, as figures, charts and files."""
