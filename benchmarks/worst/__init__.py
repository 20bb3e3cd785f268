"""The largest requests that the limits allow, on invented input, and a meter of their memory."""
