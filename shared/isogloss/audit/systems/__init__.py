"""Getting outputs from a system over HTTP."""
