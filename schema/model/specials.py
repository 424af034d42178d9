"""What sets special troops and difficult ground apart in card battles."""

from hexwright.schema.base.records import Record, entry, record


@record
class Knack(Record):
    """A change to a unit's attacks, which holds when all of its conditions do."""

    close: bool = entry(False, "Only at range 1.")
    unmoved: bool = entry(False, "Only if the unit has not moved this turn.")
    full_strength: bool = entry(False, "Only while the unit has lost no figure.")
    against: tuple[str, ...] = entry((), "Only against these classes.", refers="class")
    ranged_in: int = entry(
        0, "Only against a unit that it has hit, until either moves. It keeps this many in mind.", high=9
    )

    dice: int = entry(0, "Extra dice.", low=-9, high=9)
    cover: int | None = entry(None, "The most dice that cover can take away.", title="Cover at most", high=30)
    wild: tuple[str, ...] = entry((), "Faces that hit as well.", refers="face")
    indirect: bool = entry(False, "It need not see the target.")
    range: int = entry(0, "It fires this far, with the dice of its longest range.", high=30)
    forbidden: bool = entry(False, "It cannot make such an attack at all.")


@record
class Slope(Record):
    """The sides of a hex that face lower ground, as the map is set up."""

    foot: tuple[str, ...] = entry(
        (), "The terrain that it rises from. Left out, all ground of no height.", refers="terrain"
    )
    impassable: bool = entry(False, "No unit may go up or down it.")
    only: tuple[str, ...] = entry((), "If given, only these classes may go up or down.", refers="class")
    one_way: bool = entry(False, "Only the way up is barred: any unit may go down.")
    slow_up: bool = entry(False, "Going up counts as two hexes of a move.")
    slow_down: bool = entry(False, "Going down counts as two hexes of a move.")
    take_ground: bool = entry(True, "A unit may take ground up it.")


@record
class Hazard(Record):
    """Dice that are rolled at a unit as it enters or passes through. The side that owns it is spared."""

    dice: tuple[int, ...] = entry(
        (2,),
        "How many dice. Of several numbers, each hex draws one when it is first entered, and 0 is a decoy.",
        high=30,
    )
    hits: tuple[str, ...] = entry(
        (), "The faces that cost a figure. Left out, those that usually hit the unit.", refers="face"
    )
    in_retreat: bool = entry(False, "It strikes a retreating unit too.")
    pool: str = entry(
        "", "Hazards with the same dice and the same word here draw from one pool.", refers="id"
    )
    decoy_medals: int = entry(0, "Medals for finding the first decoy.", high=20)
