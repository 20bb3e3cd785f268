"""Runs jobs: on Celery workers, or beside the server on a laptop."""
