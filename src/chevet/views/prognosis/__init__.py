"""The prognosis, asked and put into words."""
