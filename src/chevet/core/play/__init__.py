"""The step loop, the clock and the turn order."""
