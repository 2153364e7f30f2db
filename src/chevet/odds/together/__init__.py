"""The whole table: commands, the agenda, and characters who affect each other."""
