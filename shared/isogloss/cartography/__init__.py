"""The geometry of maps of sites, worked out once for both the browser and print."""
