"""Discord: read the input, call the referee, show the result."""
