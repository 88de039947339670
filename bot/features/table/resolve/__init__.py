"""`/resolve`: roll one rule of a game, and mark the result on a damage sheet if there is one."""
