"""Rules and events in words."""
