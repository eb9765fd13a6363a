"""From whatever a user passes as documents (a path, a table, a list) to a `Batch`.

`reading.read` is the way in. `opening` makes a `Source` of the input, through `files`, `folders` and the
modules in `formats/`, or through `sources` for data in memory. `roles` says which of its columns are the
text, the id and the categories, and `cells` and `ids` make those plain.
"""
