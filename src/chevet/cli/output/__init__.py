"""What the terminal prints: the party, the story, figures, rules and help."""
