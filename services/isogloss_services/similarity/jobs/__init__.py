"""A module for each job, with a function `run(request, job)`."""
