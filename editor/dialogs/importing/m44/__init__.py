"""The import report of a .m44 file, for the window and the command line."""
