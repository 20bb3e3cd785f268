"""Answers heavy requests away from the server's own process, within its memory."""
