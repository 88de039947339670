"""Runs any `Game`: seats, drafts and steps. It knows nothing of Discord."""
