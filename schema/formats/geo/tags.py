"""Tags that change what a feature is, whatever the mapping makes of it."""

from hexwright.schema.formats.mapping import Tags

_NO = ("", "no", "false", "f", "0", "none")
"""Geofabrik's layers write F."""
_AT_GROUND_LEVEL = ("building_passage", "passage", "avalanche_protector")
_NOT_THERE = ("proposed", "planned", "razed", "demolished", "destroyed", "removed", "dismantled")
_OUT_OF_USE = ("disused", "abandoned")
_LIFE_KEYS = frozenset(
    [*_NOT_THERE, *_OUT_OF_USE, *(f"{stage}:railway" for stage in (*_OUT_OF_USE, "razed", "dismantled"))]
)
FORD_KEYS = ("ford", "highway")


def is_set(tags: Tags, key: str) -> bool:
    return tags.get(key, "").lower() not in _NO


def is_underground(tags: Tags) -> bool:
    """`layer` says only what passes over what. A road under a roof is still on the ground."""
    if tags.get("location", "").lower() in ("underground", "underwater"):
        return True
    if "waterway" in tags or tags.get("natural") == "water" or tags.get("landuse") in ("reservoir", "basin"):
        return any(is_set(tags, key) for key in ("tunnel", "covered", "culvert"))
    return is_set(tags, "tunnel") and tags["tunnel"].lower() not in _AT_GROUND_LEVEL


def is_seasonal(tags: Tags) -> bool:
    return is_set(tags, "intermittent") or is_set(tags, "seasonal")


def is_ford(tags: Tags) -> bool:
    return is_set(tags, "ford") or tags.get("highway") == "ford"


def as_it_stands(tags: Tags) -> Tags:
    """Older ways of tagging in today's form: `railway=rail` with `disused=yes` is `railway=disused`."""
    if tags.get("waterway") == "wadi":
        return {**tags, "waterway": "river", "intermittent": "yes"}
    if _LIFE_KEYS.isdisjoint(tags):
        return tags
    for stage in (*_NOT_THERE, *_OUT_OF_USE):
        if tags.get(stage, "").lower() in ("yes", "true"):
            # A disused canal or an abandoned house is still in the way.
            kept = tags if stage in _OUT_OF_USE else {}
            return {**kept, **{key: stage for key in ("highway", "railway") if key in tags}}
        if f"{stage}:railway" in tags:
            return {"railway": stage, **tags}
    return tags
