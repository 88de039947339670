"""What every naval battle shares, whichever rule set it is fought under."""
