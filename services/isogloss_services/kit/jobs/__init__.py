"""What jobs are given, and how one attempt is run."""
