"""The turn loop for any `Game`: lobby, seats, drafts, steps, deadlines and consent.

It knows nothing of Discord or of any feature. What differs by kind of game is in `hooks.py`.
"""
