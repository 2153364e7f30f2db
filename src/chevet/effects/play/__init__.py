"""What effects do to a character as time passes."""
