"""The plain data of a campaign: its state, commands and events."""
