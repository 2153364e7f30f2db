"""Many futures at once, as NumPy arrays. See docs/developers/prognosis-method.md.

The words used here:

- row: one future of the whole table. A column is a character, and a cell holds his node.
- node: the number of a character's state.
- die: the number of a list of outcomes with their chances. Each outcome is one of its faces.
- board: the table without its characters' states, such as the agenda and the stocks.
- followers: the tasks that an outcome leaves for the table to play.
"""
