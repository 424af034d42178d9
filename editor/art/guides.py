"""Which guides on the map mean anything under the rules in force."""

from hexwright.editor.art.sprites import Layer
from hexwright.engine.core import plugins
from hexwright.schema.model.rules import Rules


def unused_guides(rules: Rules) -> frozenset[Layer]:
    """The layers that start hidden. Sections matter only to cards, and to a team that shares them out."""
    try:
        uses_cards = plugins.load("command", rules.command.use).uses_cards
    except plugins.PluginError:
        # What a missing command system would use is unknown.
        return frozenset()
    has_teams = max(rules.players.bottom, rules.players.top) > 1
    return frozenset() if uses_cards or has_teams else frozenset([Layer.SECTION_LINES])
