"""House rules written as data: counters, modifiers, triggers, tables and choices."""
