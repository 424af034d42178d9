"""The tools of design mode: a small class for each."""
