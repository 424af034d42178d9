"""A scenario as a module for VASSAL 3.7: a table at which people play it online, with no rules enforced."""
