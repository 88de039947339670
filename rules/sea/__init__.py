"""The sea that every game is played on: geometry, terrain, moving until contact, and steering."""
