"""The pages that invite people and give them seats."""
