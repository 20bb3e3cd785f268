"""The report of a language map."""
