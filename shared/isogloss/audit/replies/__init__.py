"""Judging free replies, as a chatbot gives them."""
