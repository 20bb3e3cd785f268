"""The distances between the sites of a word list, and what they show."""
