"""Reading web archives and tables of posts."""
