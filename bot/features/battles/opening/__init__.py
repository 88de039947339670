"""Before a battle starts: setting it up, opening it, joining it with a fleet, and rematches."""
