"""Scenario files: a cast, some options and, if wanted, some play."""
