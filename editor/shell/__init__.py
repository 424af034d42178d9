"""What modes, panels and dialogs are built on, and all that they may know of the window."""
