"""What a designer asks of a scenario that takes the rules to answer."""
