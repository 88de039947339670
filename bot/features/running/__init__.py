"""Running any kind of game: `/gm`, `/time` and `/team`, and taking and leaving seats."""
