"""`/ship` and `/fleet`: look up ship classes, and build, save, share and export fleets."""
