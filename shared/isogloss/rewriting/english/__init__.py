"""Rules for features of English, numbered as in eWAVE. They read tags, and need no parse."""
