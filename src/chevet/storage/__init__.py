"""The campaign file: SQLite, one transaction a command."""
