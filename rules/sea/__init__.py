"""The table: geometry, terrain, moving until contact, and steering."""
