"""Ship cards, rosters, printed damage sheets and charts of odds."""
