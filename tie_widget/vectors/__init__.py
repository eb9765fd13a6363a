"""Documents as unit vectors: the space, its geometry, and sentence encoders."""
