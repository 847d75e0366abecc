"""Reading YAML and JSON within limits, and explaining their errors in plain words."""
