"""From texts to words and terms."""
