"""Journeys, in any game: they walk during the hours of the march, whenever all of them can."""
