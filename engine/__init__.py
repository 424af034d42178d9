"""What happens in play: rules, games and bots. Nothing here imports Qt."""
