"""A server's own campaign chart: read from a short text, checked, and laid out."""
