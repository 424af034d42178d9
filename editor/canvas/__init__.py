"""The map on screen: the view, the tools that it hands input to, and the marks laid over it."""
