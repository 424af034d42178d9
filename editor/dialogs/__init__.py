"""The dialogs that the menus open. None imports another."""
