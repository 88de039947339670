"""Ways to win a scenario, besides beating the fleet. They serve every game."""
