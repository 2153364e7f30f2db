"""Where the core and a game meet: the actor that rules are given, and what the core asks of a game."""
