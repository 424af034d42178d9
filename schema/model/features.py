"""What the rules in force have, so that a screen offers only what has an effect."""

from hexwright.schema.model.rules import Rules


def has_squads(rules: Rules) -> bool:
    """Whether units are made of figures, and fight with what goes with that: levels, tokens and concealment."""
    return bool(rules.figures)


def has_objectives(rules: Rules) -> bool:
    """Whether a medal's hexes are captured and kept."""
    return rules.victory.use == "objectives"


def has_headquarters(rules: Rules) -> bool:
    """Whether a side has actions in a turn, command points and strategy decks."""
    return rules.command.use == "actions"


def has_sections(rules: Rules) -> bool:
    """Whether anything goes by the board's left, centre and right."""
    return bool(rules.cards) or not has_squads(rules) or max(rules.players.top, rules.players.bottom) > 1
