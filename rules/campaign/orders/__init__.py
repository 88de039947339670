"""Reading a faction's orders, and checking them against its view."""
