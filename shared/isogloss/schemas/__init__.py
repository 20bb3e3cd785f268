"""The shapes of options and results, shared by the library, the API, the client and the CLI.

Modules here import nothing heavier than Pydantic, so that the client and the CLI start quickly.
"""
