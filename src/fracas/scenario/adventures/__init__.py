"""Adventures: a scenario with its pages and pictures, in a folder or a zip."""
