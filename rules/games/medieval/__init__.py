"""Medieval naval battles: long ships and round ships, fire, and damage by sector."""
