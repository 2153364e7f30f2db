"""Time, dice, wounds and sequencing: what any game needs, and no rule of any game."""
