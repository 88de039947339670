"""The parts of a ship's sheet. Each is drawn as a strip of a given width, as tall as it needs."""
