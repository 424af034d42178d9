"""From a map and two forces to a battle: objectives, set-up, terms of victory and a briefing."""
