"""Commands on saved tables."""
