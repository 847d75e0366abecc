"""The pages that put questions to the playtest lab."""
