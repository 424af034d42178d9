"""What people see: the window, the art and the command line."""
