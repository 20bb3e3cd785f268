"""What routes are made of, and the app that holds them."""
