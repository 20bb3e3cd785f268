"""The mixed models of a study of change."""
