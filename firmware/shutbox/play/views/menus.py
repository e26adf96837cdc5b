"""The menu's pages, and the one question that is not in the menu."""

from shutbox.play import views
from shutbox.play.box import Box
from shutbox.play.menu import keypad, navigation
from shutbox.play.menu.page import Keypad, Report, SwitchTest
from shutbox.play.views import Body, Footer, Grid, Menu, Row, Switches, controls
from shutbox.words import Name, say


def menu(box: Box) -> Body:
    page, cursor, footer = navigation.page(box), box.menu[-1].cursor, controls.footer(box)
    if isinstance(page, Report):
        return page.sheets[cursor % len(page.sheets)]._replace(footer=footer)
    if isinstance(page, SwitchTest):
        return _switch_test(box, footer)
    cursor %= len(page.items)
    rows = tuple(Row(item.label, item.value, item.current) for item in page.items)
    if isinstance(page, Keypad):
        typed, upcoming = keypad.typed(box), keypad.upcoming(box)
        prompt = say("Type with the levers")
        return views.Keypad(prompt, typed, upcoming, keypad.LABELS, rows, cursor, footer)
    if page.grid:
        return Grid(page.title, rows, cursor, footer)
    detail = page.items[cursor].detail
    return Menu(page.title, rows, cursor, detail, page.detail_lines, footer, numbered=True)


def _switch_test(box: Box, footer: Footer) -> Switches:
    levers = box.game.rules.levers
    seen = box.menu[-1].levers_moved
    lines = (
        say("Flip every lever"),
        say("Levers seen: {n}/{all}", n=seen.bit_count(), all=levers),
        say("Taps seen: {n}", n=box.menu[-1].cursor),
    )
    marks = tuple(3 * (seen >> bit & 1) for bit in range(levers))
    return Switches(controls.lever_row(box, box.controls.levers), marks, lines, footer)


def toss_up(box: Box) -> Menu:
    rows = tuple(Row(Name(name)) for name in box.game.players)
    detail = say("Ask a question. The winner gets control")
    return Menu(
        say("Who won the toss-up?"), rows, box.turn.nominee or 0, detail, 2, controls.footer(box)
    )
