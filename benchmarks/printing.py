"""How long printouts take, start-up included, and how large they are: `python benchmarks/printing.py`."""

import tempfile
from dataclasses import replace
from pathlib import Path

from commands import compile_packages, measure
from PIL import Image

from hexwright.schema.catalog import library
from hexwright.schema.model.board import Board, Size
from hexwright.schema.model.scenario import Briefing, blank_scenario
from hexwright.schema.model.sheet import Photo, SheetDesign
from hexwright.schema.opening import open_scenario, save_scenario

SHEET_GOAL = 2


def main() -> None:
    compile_packages()
    with tempfile.TemporaryDirectory() as folder:
        pdf, html, huge, long = (Path(folder, name) for name in ("a.pdf", "a.html", "huge.yaml", "long.yaml"))
        save_scenario(blank_scenario(Board(size=Size(200, 200))), huge)
        save_scenario(replace(blank_scenario(), text={"en": Briefing(background="A word. " * 50_000)}), long)
        beach, packed = open_scenario("sword-beach").scenario, Path(folder, "packed.yaml")
        Image.effect_noise((4000, 3000), 40).save(Path(folder, "photo.jpg"))
        words = replace(
            beach.briefing, background="The *tide* rose. " * 118, special_rules="No tanks. " * 100
        )
        design = SheetDesign(photo=Photo(picture="photo.jpg"))
        save_scenario(replace(beach, text={"en": words}, sheet=design), packed)
        bundled = sorted(library.bundled_files("scenario"))
        ten = ["sword-beach", "aldermill-ridge"] * 5
        for title, out, runs, *arguments in (
            *((f"sheet, {name} (goal {SHEET_GOAL} s)", pdf, 3, "render", name) for name in bundled),
            (f"sheet, 3,000 letters, photo (goal {SHEET_GOAL} s)", pdf, 3, "render", packed),
            ("full sheet, sword-beach", pdf, 3, "render", "sword-beach", "--layout", "full"),
            ("sheet, 200x200 and empty", pdf, 1, "render", huge),
            ("sheet, 100,000 words", pdf, 1, "render", long),
            ("kit, sword-beach", pdf, 3, "kit", "sword-beach"),
            ("booklet of 10", pdf, 1, "booklet", *ten),
            ("web page of 10", html, 1, "web", *ten),
        ):
            measure(title, *arguments, "-o", out, runs=runs)
            print(f"{'':44} {out.stat().st_size / 1e6:5.2f} MB")


if __name__ == "__main__":
    main()
