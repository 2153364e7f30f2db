"""The campaigns on disk, those held open, and who has a key to them."""
