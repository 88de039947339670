"""House rules typed into a form, as a few plain lines."""
