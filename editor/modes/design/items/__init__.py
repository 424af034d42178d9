"""What a brush can be loaded with."""
