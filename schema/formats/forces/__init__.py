"""Orders of battle: `cells` reads a table, `rows` finds what it says, and `importing` adds it to a scenario."""
