"""A table's papers, as values: pages, prepared scenes and pictures. No undo touches them."""
