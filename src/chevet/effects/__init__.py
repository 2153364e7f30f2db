"""Diseases and poisons as data, their interpreter, and the verbs that apply and remove things."""
