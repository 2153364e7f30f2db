"""Many futures at once, as NumPy arrays of futures by characters."""
