"""The referee, its store, its posts, and the ways in: Discord and the terminal."""
