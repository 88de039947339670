"""What game masters and players may ask of a game, and whose consent each request needs."""
