"""Puts services on a network: access, overload, health, metrics and the API's description."""
