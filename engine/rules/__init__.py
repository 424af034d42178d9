"""The built-in command systems, combat models and victory rules."""
