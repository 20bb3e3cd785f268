"""What can fill a construction's slot: a word, a word class or a semantic class."""
