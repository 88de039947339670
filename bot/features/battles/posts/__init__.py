"""What is told of a battle: each turn's post, what its buttons show, and the last post."""
