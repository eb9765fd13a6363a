"""What a topic is called: its keywords and its name."""
