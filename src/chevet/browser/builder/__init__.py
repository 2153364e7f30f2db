"""Builds `dist/` from a clone: `python run.py --page`."""
