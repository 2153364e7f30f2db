"""What the panels of the GM's screen ask."""
