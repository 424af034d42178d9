"""The special rules that a .m44 file switches on, and the variants that enforce them."""

from collections.abc import Iterator, Mapping

from hexwright.schema.base.data import Data, freeze
from hexwright.schema.base.problems import quoted
from hexwright.schema.catalog import library
from hexwright.schema.formats.m44.draft import APPROXIMATED, IN_WORDS, KEPT, Draft
from hexwright.schema.formats.m44.forces import IDLE, split_name
from hexwright.schema.formats.m44.pieces import table
from hexwright.schema.formats.m44.reading import Part
from hexwright.schema.model.scenario import NOTE, Zone
from hexwright.schema.model.variants import VariantUse

AIRDROP = "airdrop"
SLOW_LANDING = "slow-landing"
COMMONWEALTH = "commonwealth"


def options_in_force(game: Part) -> dict[str, Part]:
    """Each option that departs from the base game."""
    given = game["options"]
    return {key: given[key] for key in given.mapping() if _is_in_force(key, given[key])}


def _is_in_force(key: str, option: Part) -> bool:
    is_off = str(option.data).strip().lower() in ("false", "0")
    # Reshuffling is the one rule that is on unless a file says otherwise.
    return bool(option) and is_off == (table("options").get(key, {}).get("value") is False)


def is_mapped(key: str) -> bool:
    """Whether play takes account of an option."""
    row = table("options").get(key)
    return key == AIRDROP or (
        row is not None and ("use" not in row or bool(library.find("variant", row["use"])))
    )


def _variant_for(key: str, option: Part, game: Part) -> VariantUse | None:
    if key == AIRDROP and option["unit"]["behavior"].text().upper() == IDLE:
        turns = option["unit"]["turn"].number(0, 9, 1)
        return VariantUse(use=SLOW_LANDING, settings=freeze({"turns": turns})) if turns else None
    row: Mapping[str, Data] = table("options").get(key, {})
    if "use" not in row or not is_mapped(key):
        return None
    if isinstance(row.get("value"), str) and option.text().upper() != row["value"]:
        return None
    settings = dict(row.get("with", {}))
    for player in (1, 2):
        if game[f"country_player{player}"].text().upper() == row.get("country"):
            settings["who"] = game[f"side_player{player}"].side()
    if "side" in row and option.text().lower() not in ("true", "1"):
        side = option.choice(("ALLIES", "AXIS", *["ALL"] * row.get("both", False)))
        settings |= {"both": True} if side == "ALL" else {row["side"]: side.lower()}
    for field, parameter in row.get("fields", {}).items():
        if isinstance(option.data, dict) and (given := option[field]):
            settings[parameter] = given.side() if field == "side" else given.data
    for field, parameters in row.get("ticks", {}).items():
        if isinstance(option.data, dict) and (given := option[field]):
            ticked = {each.number(0, 99, 0) for each in given.items()}
            settings |= {parameter: number in ticked for number, parameter in enumerate(parameters)}
    return VariantUse(use=row["use"], settings=freeze(settings))


def _use(row: Mapping[str, Data]) -> VariantUse:
    return VariantUse(use=row["use"], settings=freeze(row.get("with", {})))


def variants_by_option(game: Part) -> dict[str, list[VariantUse]]:
    """The variants that each option in force has a part in. One that has none is left out."""
    options = options_in_force(game)
    found = {key: [use] for key, option in options.items() if (use := _variant_for(key, option, game))}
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
    options, found = options_in_force(root["game_info"]), variants_by_option(root["game_info"])
    for key in options:
        row = table("options").get(key, {})
        if key not in found and ("use" in row or not is_mapped(key)):
            said = table("kept_options").get(key) or f"The option {quoted(key)} does nothing."
            draft.tell(said, IN_WORDS if row.get("words_only") else KEPT)
    for key in root["options"].without(*options, *table("options")):
        draft.tell(f"The option {quoted(key)} lies outside “game_info”, where it counts for nothing.", NOTE)
    # British units have their rule with or without the option.
    dropped = (
        each["unit"]
        for key, each in options.items()
        if key.startswith(AIRDROP) and isinstance(each.data, dict)
    )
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
