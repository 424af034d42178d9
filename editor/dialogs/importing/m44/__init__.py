"""The window's and the commands' part in .m44 files: the import report, export and hex numbering."""
