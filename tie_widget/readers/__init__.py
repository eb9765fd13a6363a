"""From whatever a user passes as documents (a path, a table, a list) to a `Batch`."""
