"""`/house`: a server's own figures and scenarios for each game, and its campaign charts."""
