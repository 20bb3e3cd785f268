"""Word lists and the places of their sites, read from files."""
