"""The commands about effects, stocks and epidemics."""
