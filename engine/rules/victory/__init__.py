"""Victory rules: how a game is scored, and when it ends."""
