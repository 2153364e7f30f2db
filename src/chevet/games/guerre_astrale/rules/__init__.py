"""Guerre Astrale's rules, as functions of an actor."""
