"""From phrases to sentences: some ships, and the steps that they are to take."""
