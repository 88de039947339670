"""The one planner behind the captains, the computer admiral and the preview of every game."""
