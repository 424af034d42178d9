"""Bundled scenarios, rulesets and variants. Data only."""
