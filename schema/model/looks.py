"""The pictures that a `look` can name. The editor draws them, and a test holds the two lists equal."""

import re

OWN_PICTURE = re.compile(r"data:image/(png|jpe?g);base64,")
"""How a look starts that holds a designer's own picture."""
UNKNOWN = "unknown"
"""The look of a piece that nothing is known of: a question mark, with its name."""


def _words(text: str) -> frozenset[str]:
    return frozenset(text.split())


_UNITS = _words(
    "infantry machine-gun mortar tank gun cavalry musketeer cannon truck half-track sniper ship train "
    "javelin archer slinger spearman warrior swordsman phalanx horse-archer horseman cataphract "
    "standard elephant chariot carrier landing-craft boat aircraft wagon skier bazooka heavy-tank flame-tank "
    "self-propelled-gun big-gun anti-tank-gun unknown"
)
_BADGES = _words(
    "dagger cross chevrons star wings shield flame crosshair castle diamond circle horseshoe skis bullets "
    "bomb rocket shell track wheel claws crown anchor parachute unknown"
)
_SYMBOLS = _words(
    "circle triangle square diamond hexagon star flag helmet swords sabre bow grenade shield "
    "crosshair burst fire smoke minefield skull question exclamation arrow arrow-down exchange plus "
    "tick miss lightning hourglass eye sun moon rain snow fog camouflage sandbags crate cards die"
)
LOOKS = {
    "units": _UNITS,
    "badges": _BADGES,
    "terrain": _words(
        "open forest town hedgerow hill river beach ocean airfield camp cemetery church cliff factory "
        "fields fortress frozen-river hill-town jungle lake lighthouse marsh mountain oasis paddy palms "
        "ridge rocks rough ruins trench wadi wooded-hill barracks bluff castle cave crags dam depot dunes "
        "escarpment flooded-field fordable-stream frozen-lake gully high-ground hospital huts mountain-cave "
        "pier power-plant prison-camp radar ravine station steep-hill wide-river unknown"
    ),
    "obstacles": _words(
        "bridge broken-bridge pontoon ford bunker sandbag seawall wire hedgehog roadblock minefield smoke "
        "star arrow camouflage rope-bridge rail-bridge long-bridge field-bunker dragons-teeth abatis boat "
        "landing-craft wagon aircraft unknown"
    ),
    "paths": _words("river road railway trail frozen-river wadi gully fordable-stream wide-river"),
    "edges": _words("wall hedge stream fence"),
    **dict.fromkeys(("markers", "faces", "cards"), _SYMBOLS | _BADGES | _UNITS),
}
"""By the table of the rules whose entries have them."""
