"""Starting from history: real ground and orders of battle. The dialogs are imported only when opened."""
