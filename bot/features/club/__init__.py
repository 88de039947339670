"""`/club`: a server's open games, its ladders, and the results that they rest on."""
