"""What the bots learn from the rules themselves: one evaluation, trials through the engine, and a survey."""
