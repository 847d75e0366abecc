"""The lab's part for TurboPulp."""
