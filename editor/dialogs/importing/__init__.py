"""Importing real ground, orders of battle and .m44 files. The dialogs are imported only when opened."""
