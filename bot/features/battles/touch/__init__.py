"""The touch panel, which gives a battle's orders by menus and buttons."""
