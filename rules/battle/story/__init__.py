"""A turn told as fights, from its stored events alone, so that any past turn can be told too."""
