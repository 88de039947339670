"""`/forget-me`, and deleting the data of servers that have removed the bot."""
