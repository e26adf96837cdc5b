"""Developers' commands: the soak, mutation testing, and those that remake generated files."""
