"""Scenarios, rules, variants and pack manifests, as immutable records."""
