"""From each kind of file to cells, and from cells to answers."""
