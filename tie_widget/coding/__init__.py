"""Code documents by the user's own categories. All of it follows from a tree, and none of it changes one."""
