"""Pictures, print, web pages and reports. They need no window."""
