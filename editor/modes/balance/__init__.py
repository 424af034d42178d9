"""Balance mode, and the estimate that follows the designer's edits."""
