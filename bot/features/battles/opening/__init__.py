"""`/battle new`: setting a battle up by touch, and opening it here or in a thread."""
