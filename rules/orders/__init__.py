"""The order language: text in, orders out, and back again."""
