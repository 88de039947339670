"""What players see of a battle, as data for `render` and `bot` to show."""
