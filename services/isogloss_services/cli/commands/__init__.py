"""A module for each command, named for it, with a `command`. Its docstring is the help."""
