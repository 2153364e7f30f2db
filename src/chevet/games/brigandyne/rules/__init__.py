"""Brigandyne's rules, as functions of an actor."""
