"""Rounds of alternating actions, with command points, a bid for the initiative and strategy cards."""
