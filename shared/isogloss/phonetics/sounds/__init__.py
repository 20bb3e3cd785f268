"""Sounds: the IPA's symbols, and forms cut into segments."""
