"""The pages that a group prints or downloads."""
