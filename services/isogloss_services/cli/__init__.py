"""The `isogloss` command. It calls the same API whether that is local or deployed."""
