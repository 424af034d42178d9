"""Made-up ground and forces to draft battles from."""

from hexwright.schema.opening import open_scenario
from support.commands import run
from support.ground import CENTRE, area, place, ring, way, write_geojson

HEADINGS = "side,formation,type,strength,position,arrival\n"
FORCES = """\
British,1st Suffolks,infantry,600,,
British,2nd Rifles,infantry,450,,
British,A Squadron,Shermans,30,,
German,Garrison,grenadiers,450,,
German,Outposts,grenadiers,300,,
German,Battery,howitzers,6,,
"""


def crossing():
    """A river along row 5, with a bridge at E5 on the road to Bréville. Amfray and a wood are north of it too."""
    return [
        way((-1600, 0), "D5", "J5", (1600, 0), waterway="river"),
        way((-400, -1200), "E7", "E5", "E3", (-400, 1200), highway="secondary", ref="D 37"),
        area(ring("E3", 120, 80), landuse="residential"),
        place("E3", "Bréville"),
        area(ring("I3", 90, 80), landuse="residential"),
        place("I3", "Amfray"),
        area(ring("B2", 190, 90), natural="wood"),
    ]


def files(folder, rows=FORCES, features=None):
    (folder / "forces.csv").write_text(HEADINGS + rows, "utf-8")
    return write_geojson(folder, crossing() if features is None else features), folder / "forces.csv"


def draft(folder, *options, rows=FORCES, features=None, status=0):
    """The scenario that was saved, and the command's result."""
    where = ("--center", "{},{}".format(*CENTRE), "-o", folder / "battle.yaml")
    result = run("draft", *files(folder, rows, features), *where, "--budget", 20, *options, status=status)
    return open_scenario(folder / "battle.yaml").scenario, result
