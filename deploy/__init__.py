"""Images, routes and alerts for a deployment, and the same topology as local processes."""
