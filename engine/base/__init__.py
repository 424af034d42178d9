"""Random streams, a cache and small pieces of English."""
