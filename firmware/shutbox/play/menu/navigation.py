"""Moving about in the menu."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any

from shutbox.play import requests
from shutbox.play.box import Act, Box, OpenPage
from shutbox.play.menu.page import Choices, Item, Keypad, Page, Report
from shutbox.play.requests.request import Request
from shutbox.words import Text, say

# Each item has a lever.
MOST_ITEMS = 9


def page(box: Box) -> Page:
    """The open page. A long list has only the items of its present screenful."""
    here = box.menu[-1]
    whole = here.page(box)
    if isinstance(whole, Choices) and not whole.items:  # A request from outside has emptied it.
        return whole._replace(items=(Item(say("Back"), back),))
    if not isinstance(whole, Choices) or len(whole.items) <= MOST_ITEMS:
        return whole
    pinned, rest = whole.items[: whole.pinned], whole.items[whole.pinned :]
    size = _screenful(whole)
    count = -(-len(rest) // size)
    at = here.screenful % count
    more = Item(say("More…"), _next_screenful, "" if whole.grid else f"{at + 1}/{count}")
    return whole._replace(items=(*pinned, *rest[at * size : (at + 1) * size], more))


def entered(box: Box, next_page: Callable[[Box], Page]) -> Box:
    box = replace(box, menu=(*box.menu, OpenPage(next_page)), notices=())
    if isinstance(whole := next_page(box), Choices):
        at = next((at for at, item in enumerate(whole.items) if item.current), 0)
        is_long = len(whole.items) > MOST_ITEMS and not whole.pinned
        screenful, cursor = divmod(at, _screenful(whole)) if is_long else (0, at)
        box = changed(box, screenful=screenful, cursor=cursor)
    return box.with_turn(skipping=False).with_sound("click")


def changed(box: Box, **changes: Any) -> Box:
    """Change the state of the open page."""
    *above, here = box.menu
    return replace(box, menu=(*above, here._replace(**changes)))


def advanced(box: Box) -> Box:
    shown, cursor = page(box), box.menu[-1].cursor + 1
    if isinstance(shown, Report) and shown.then and cursor >= len(shown.sheets):
        return entered(back(box), shown.then)
    return changed(box, cursor=cursor).with_sound("click")


def pointed_at(box: Box, lever: int) -> Box:
    shown = page(box)
    if isinstance(shown, Choices) and lever <= len(shown.items):
        return changed(box, cursor=lever - 1).with_sound("click")
    return box


def selected(box: Box) -> Box:
    shown = page(box)
    assert isinstance(shown, Choices | Keypad)
    return shown.items[box.menu[-1].cursor % len(shown.items)].act(box.with_sound("click"))


def back(box: Box) -> Box:
    return replace(box, menu=box.menu[:-1])


def closed(box: Box) -> Box:
    return replace(box, menu=())


def to_top(box: Box) -> Box:
    """Back to "Resume": one hold from play, and handy for a second change."""
    return replace(box, menu=(OpenPage(box.menu[0].page),))


def leads_to(next_page: Callable[[Box], Page]) -> Act:
    return lambda box: entered(box, next_page)


def asks_for(request: Request, then: Act) -> Act:
    """Make a request and go on. If it is refused, stay on the page and say why."""
    return lambda box: requests.from_menu(request, box, then)


def announces(request: Request, news: Text | None = None) -> Act:
    """Make a request whose result the first page would not show, and say what it did."""
    news = news or request.news()

    def told(box: Box) -> Box:
        return to_top(box).with_notice(news) if news else to_top(box)

    return asks_for(request, told)


def question(title: Text, detail: Text, yes: Act) -> Choices:
    """Ask before something that cannot be undone. No comes first, so mashing does no harm."""
    items = (Item(say("No"), back, detail=detail), Item(say("Yes"), yes, detail=detail))
    return Choices(title, items, detail_lines=2)


def _screenful(whole: Choices) -> int:
    return MOST_ITEMS - 1 - whole.pinned


def _next_screenful(box: Box) -> Box:
    return changed(box, screenful=box.menu[-1].screenful + 1, cursor=0)
