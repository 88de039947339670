"""Ships' labels and place names on a battle's map: where they go, and how they look."""
