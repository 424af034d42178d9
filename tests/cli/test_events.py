"""`hexwright event`, from a simulation to a day at a real table."""

import csv
from collections import Counter

from support.commands import answer, run
from support.events import EVENT


def rows(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.DictReader(file))


def test_a_simulation_reports_what_its_story_tells(tmp_path):
    log, out = tmp_path / "day.json", tmp_path / "day.csv"
    line = ["event", "simulate", EVENT, "--players", 11, "--turns", 12, "--seed", 5]
    found = answer(*line, "--log", log, "--csv", out)
    points = [player["points"] for player in found["standings"]]
    assert (found["turns"], len(points), points) == (12, 11, sorted(points, reverse=True))
    assert {player["side"] for player in found["standings"]} == {"allies", "axis"}
    assert [(row["name"], int(row["points"])) for row in rows(out)] == [
        (player["name"], player["points"]) for player in found["standings"]
    ]
    spent = sum(player["spent"] for player in found["standings"])
    assert sum(side["points"] for side in found["sides"].values()) == sum(points) + spent
    assert all(
        sum(player[key] for player in found["standings"])
        for key in ("from_objectives", "from_figures", "spent")
    )

    # The waits and lives, counted again from the words of the log. Seats are taken before a turn's order is drawn.
    turn, since, waits, lives, rolled = 0, {}, [], [], Counter()
    for told in map(str.strip, run("replay", log, "--story").output.splitlines()):
        name = " ".join(told.split()[:2])
        turn += told.startswith("The order for turn")
        if "signs up" in told:
            since[name] = turn
        elif "takes a seat" in told:
            waits.append(turn - since[name])
            since[name] = turn
        elif "is knocked out" in told:
            lives.append(turn - since[name])
        elif " commands: " in told and "now commands" not in told:
            rolled[told.partition(": ")[2].rstrip(".")] += 1
    assert max(waits) > 0 and lives
    for key, values in (("waits", waits), ("lives", lives)):
        spread = (len(values), round(sum(values) / len(values), 2), max(values))
        assert (found[key]["count"], found[key]["mean"], found[key]["longest"]) == spread
    counted = Counter()
    for side in found["sides"].values():
        counted.update({each["squad"]: each["count"] for each in side["squads"]})
    assert +counted == rolled
    words = run("event", "report", log).output
    assert all(heading in words for heading in ("Waiting for a seat", "How long a squad lives", "Exact odds"))


def test_a_day_at_a_real_table(tmp_path):
    save, out = tmp_path / "клуб.json", tmp_path / "day.csv"
    names = ["=1+1", "<b>Al", 'Зоя "Z", jr']
    run("event", "start", EVENT, *names, "-o", save, "--table", "--real-dice", "--seed", 2)
    assert "d6 for the table “American squad”" in answer("event", "next", save)["question"]
    before = save.read_bytes()
    for refused, why in (
        (["next", save, 6, 7], "“7” is not an answer"),
        (["join", save, "Bob", "<B>AL"], "“<b>Al” is already"),
        (["leave", save, "Al"], "no player called “Al”"),
        (["standings", save, "--csv", save], "That is a saved event"),
    ):
        assert why in answer("event", *refused, status=1)["error"]
    assert save.read_bytes() == before
    assert "=1+1 commands: Officer and 3 elites." in answer("event", "next", save, "6,1,1,1", 12, 6)["told"]
    run("event", "tally", save, "=1+1", "--figures", 2, "--near")
    run("event", "knock-out", save, "<b>al")
    run("event", "correct", save, "<b>Al", 9, "--reason", "a slip")
    assert answer("event", "undo", save)["told"][0].startswith("Undone: Referee: <b>Al’s score is corrected")
    assert answer("event", "end", save)["told"][-1] == "=1+1 wins the day, with 4 points, after 1 turn."
    assert answer("event", "standings", save, "--csv", out)["finished"]
    assert [(row["name"], row["points"], row["status"]) for row in rows(out)] == [
        ("'=1+1", "4", "seated"),
        ("<b>Al", "0", "out"),
        ('Зоя "Z", jr', "0", "waiting"),
    ]


def test_what_is_no_event_is_refused(tmp_path):
    assert "is not an event" in answer("event", "simulate", "pegasus-bridge", status=1)["error"]
    run("event", "simulate", EVENT, "--players", 0, status=2)
    (tmp_path / "taken.json").write_text("mine")
    assert (
        "exists already" in answer("event", "start", EVENT, "-o", tmp_path / "taken.json", status=1)["error"]
    )
    assert "not a game log" in answer("event", "standings", tmp_path / "taken.json", status=1)["error"]
