"""Ship classes, and the fleets that players build from them."""
