"""The rules of a season: politics and preparing, sailing, its battles, and its end."""
