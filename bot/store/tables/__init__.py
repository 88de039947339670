"""The queries, a module for each table or group of tables."""
