"""What a study of change starts from: recordings, sites and the user's decisions."""
