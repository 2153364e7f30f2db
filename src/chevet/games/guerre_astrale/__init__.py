"""Guerre Astrale (2d10): the eight sections of its chapter on conditions."""
