"""What every service shares: settings, routes, errors, access, jobs, logs and metrics."""
