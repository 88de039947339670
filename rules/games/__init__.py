"""The games. Each one's `__init__.py` names its parts; docs/adding-a-game.md explains them."""

# By each game's name, the package that holds its `RULESET`.
GAMES = {
    "ancient": "rules.games.ancient",
    "manowar": "rules.games.manowar",
    "medieval": "rules.games.medieval",
    "trierarch": "rules.games.trierarch",
}
