"""Result files and turns, made by the playable page's own code."""

from unittest.mock import patch

from support.page import Page, packed


def fixed_seed():
    return patch("secrets.randbits", return_value=194406060630)


def finished_page(scenario, opponent="greedy", side=0):
    page = Page(packed(scenario))
    with fixed_seed():
        page.do("start", 0, side, opponent)
    while page.click_any():
        pass
    return page


def result_of(page, path, player="Ann", comments="Fun"):
    path.write_text(page.do("result", player, comments)["file"]["text"], "utf-8")
    return path
