"""Drafting a whole battle from real ground and a table of forces. Only the dialog and its pages need Qt."""
