"""The special rules that a .m44 file switches on, and the variants that enforce them."""

from collections.abc import Iterator, Mapping

from hexwright.schema.base.data import Data, freeze
from hexwright.schema.base.problems import quoted
from hexwright.schema.formats.m44 import reserves
from hexwright.schema.formats.m44.draft import APPROXIMATED, KEPT, Draft, year_of
from hexwright.schema.formats.m44.forces import DROPS, IDLE, split_name
from hexwright.schema.formats.m44.pieces import table
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.model.board import Board
from hexwright.schema.model.scenario import NOTE, Zone
from hexwright.schema.model.variants import VariantUse

REGROUPING, DEMOLITION = "regrouping", "bridge-demolition"
IDLE_TURNS = dict(zip(DROPS, ("turns", "later_turns"), strict=True))
"""The setting of `regrouping` for each kind of drop."""
SLOW_LANDING = "slow-landing"
"""What the first edition had in its place."""
COMMONWEALTH = "commonwealth"


def options_in_force(game: Part) -> dict[str, Part]:
    """Each option that departs from the base game."""
    given = game["options"]
    return {key: given[key] for key in given.mapping() if _is_in_force(key, given[key])}


def _is_in_force(key: str, option: Part) -> bool:
    is_off = str(option.data).strip().lower() in ("false", "0")
    # Reshuffling is the one rule that is on unless a file says otherwise.
    return bool(option) and is_off == (table("options").get(key, {}).get("value") is False)


def _idle_turns(drop: Part) -> int:
    return drop["unit"]["turn"].number(0, 20, 1) if drop["unit"]["behavior"].text().upper() == IDLE else 0


def _variant_for(key: str, option: Part, game: Part, draft: Draft) -> VariantUse | None:
    if key in DROPS and _idle_turns(option):
        drops = {name: each for name, each in options_in_force(game).items() if name in DROPS}
        turns = {IDLE_TURNS[name]: _idle_turns(each) for name, each in drops.items()}
        return VariantUse(use=REGROUPING, settings=freeze(turns))
    row: Mapping[str, Data] = table("options").get(key, {})
    if "use" not in row:
        return None
    if isinstance(row.get("value"), str) and option.text().upper() != row["value"]:
        return None
    settings = dict(row.get("with", {})) | reserves.settings_of(key, option, draft)
    for player in (1, 2):
        if game[f"country_player{player}"].text().upper() == row.get("country"):
            settings["who"] = game[f"side_player{player}"].side()
    if "side" in row and option.text().lower() not in ("true", "1"):
        side = option.choice(("ALLIES", "AXIS", *["ALL"] * row.get("both", False)))
        settings |= {"both": True} if side == "ALL" else {row["side"]: side.lower()}
    for field, parameter in row.get("fields", {}).items():
        if isinstance(option.data, dict) and (given := option[field]):
            settings[parameter] = given.side() if field == "side" else given.data
    for word, parameter in row.get("marks", {}).items():
        settings |= {parameter: True} if word in str(option.data).upper() else {}
    for field, parameters in row.get("ticks", {}).items():
        if isinstance(option.data, dict) and (given := option[field]):
            ticked = {each.number(0, 99, 0) for each in given.items()}
            settings |= {parameter: number in ticked for number, parameter in enumerate(parameters)}
    return VariantUse(use=row["use"], settings=freeze(settings))


def _use(row: Mapping[str, Data]) -> VariantUse:
    return VariantUse(use=row["use"], settings=freeze(row.get("with", {})))


def variants_by_option(game: Part, draft: Draft | None = None) -> dict[str, list[VariantUse]]:
    """The variants that each option in force has a part in. One that has none is left out."""
    options, draft = options_in_force(game), draft or Draft(Board(), year_of(game))
    found = {key: [use] for key, option in options.items() if (use := _variant_for(key, option, game, draft))}
    for row in table("together").values():
        keys = [
            next(
                (
                    k
                    for k, (use, *_) in found.items()
                    if use.use == a.use and a.settings.items() <= use.settings.items()
                ),
                "",
            )
            for a in map(_use, row["given"])
        ]
        if all(keys) and len(set(keys)) == len(keys):
            found |= {key: [*map(_use, row["become"])] for key in keys}
    for key, option in options.items():
        row = table("options").get(key, {})
        for owner, uses in list(found.items()):
            if uses[0].use in row.get("of", ()):
                settings = freeze({**uses[0].settings, row["sets"]: option.side()})
                found[owner] = found[key] = [VariantUse(use=uses[0].use, settings=settings)]
    return found


def variants(root: Part, units: list[Part], draft: Draft) -> list[VariantUse]:
    """The variants for a file's options. The designer is told of those that have none."""
    options, found = options_in_force(root["game_info"]), variants_by_option(root["game_info"], draft)
    for key in options:
        row = table("options").get(key)
        if key not in (*found, *DROPS) and (row is None or "use" in row):
            draft.tell(f"The option {quoted(key)} does nothing.", KEPT)
    for key in root["options"].without(*options, *table("options")):
        draft.tell(f"The option {quoted(key)} lies outside “game_info”, where it counts for nothing.", NOTE)
    # British units have their rule with or without the option.
    dropped = (each["unit"] for key, each in options.items() if key in DROPS)
    if any(split_name(unit["name"].text())[1] == "brit" for unit in (*units, *dropped)):
        found.setdefault("british_commonwealth", [VariantUse(use=COMMONWEALTH)])
    draft.expanded |= any(use.use == COMMONWEALTH for uses in found.values() for use in uses)
    if "italy_royal_army" in options:
        draft.expanded = True
        if not any(unit["badge"].text() in table("badges")["italians"]["names"] for unit in units):
            draft.tell(
                "No unit is marked as Italian. Give the Italians badge to those that are.", APPROXIMATED
            )
    uses: dict[str, VariantUse] = {}
    for use in (use for each in found.values() for use in each):
        if use.use not in uses or use.settings.get("both") or use.settings.get("everyone"):
            uses[use.use] = use
    return list(uses.values())


def option_zones(options: dict[str, Part], draft: Draft) -> Iterator[Zone]:
    """The hexes that options name, which their variants know as zones."""
    for key, option in options.items():
        if zone := table("options").get(key, {}).get("zone"):
            hexes = tuple(dict.fromkeys(draft.hexes(option)))
            yield Zone(id=zone, name=zone.replace("-", " ").capitalize(), hexes=hexes)
