"""What the GM's screen shows and asks."""
