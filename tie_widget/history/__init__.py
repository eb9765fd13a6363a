"""A taxonomy's steps: moving through them, and keeping removed documents out of what is shown of them."""
