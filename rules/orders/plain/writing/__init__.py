"""From one ship's steps to the order language."""
