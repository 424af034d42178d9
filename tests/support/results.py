"""Result files and turns, made by the playable page's own code."""

from support.page import Page, packed


def finished_page(scenario, opponent="greedy", side=0):
    page = Page(packed(scenario))
    page.do("start", 0, side, opponent)
    while page.click_any():
        pass
    return page


def result_of(page, path, player="Ann", comments="Fun"):
    path.write_text(page.do("result", player, comments)["file"]["text"], "utf-8")
    return path
