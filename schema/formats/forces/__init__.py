"""Orders of battle: `cells` reads a table, `rows` finds what it says, and `mustering` adds it to a scenario."""
