"""The four ways of working on a scenario. None imports another."""
