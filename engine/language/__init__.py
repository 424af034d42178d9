"""The rule language: formulas, modifiers, triggers and scripts."""
