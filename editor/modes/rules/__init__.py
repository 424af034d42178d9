"""The rules workbench: variants, types, house rules and the rules in force, as a mode of the window."""
