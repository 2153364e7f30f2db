"""Brigandyne (d100): its chapter on damage, handicaps, hazards, toxins, drink and healing."""
