"""One character left to the clock."""
