"""Dice, durations, numbers and words, as people write them."""
