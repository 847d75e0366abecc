"""Character sheets: their keys, the kinds of value that they hold, and overruling them."""
