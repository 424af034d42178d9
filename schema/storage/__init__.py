"""Reading and writing files without ever losing a user's work."""
