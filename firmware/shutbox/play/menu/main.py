"""The menu's first page, the page about this game, and the questions that they ask."""

from collections.abc import Iterator

from shutbox.play.box import Box
from shutbox.play.events import PowerOff
from shutbox.play.menu import chips, navigation, players, reports, settings, standings
from shutbox.play.menu.navigation import asks_for, leads_to
from shutbox.play.menu.page import Choices, Item
from shutbox.play.requests.results import NewGame
from shutbox.play.session import games, is_under_way
from shutbox.play.turn import position, rolling
from shutbox.play.views import score_sheet
from shutbox.rules import Phase, Roll, Stuck, score
from shutbox.rules.actions import Move
from shutbox.words import Either, added, say


def main_page(box: Box) -> Choices:
    """The first seven items keep their numbers, so that players can learn them."""
    items = [
        Item(say("Resume"), navigation.closed),
        Item(say("Players"), leads_to(players.players_page)),
        Item(say("Rules"), leads_to(settings.rules_page)),
        Item(say("Standings"), leads_to(standings.standings_page)),
        Item(say("Game"), leads_to(_game_page)),
        Item(say("Settings"), leads_to(settings.settings_page)),
        Item(say("Power off"), leads_to(_power_question)),
        *_shortcuts(box),
    ]
    return Choices(
        Either(say("Menu: pick by lever"), say("Menu")),
        tuple(items[: navigation.MOST_ITEMS]),
        grid=True,
    )


def stuck_question(turn: tuple[str, str], box: Box) -> Choices:
    """A move that is down but was never tapped counts, as it would on a plain wooden box.

    `turn` is a game's id and its player. The question goes away if a request ends that turn.
    """
    made, rules = position.move(box), box.game.rules
    if (box.session.game_id, box.game.player) != turn or box.game.outcome:
        return main_page(box)
    left = box.game.board & ~(made.mask if made else 0)
    detail = say("Your turn ends, and scores {n}", n=score(rules, left))
    detail = detail if rules.traits.scored else say("Your turn ends")
    return navigation.question(say("Can't move?"), detail, _turn_given_up)


def _shortcuts(box: Box) -> Iterator[Item]:
    """Short cuts to what is most likely to be wanted now."""
    if box.session.chips_on_show.balances or box.session.last_settlement is not None:
        yield Item(say("Chips"), leads_to(chips.chips_page))
    if games.last_step(box):
        yield Item(say("Take back"), _taken_back)
    if score_sheet.offers_to_carry_on(box):
        yield Item(say("Carry on"), leads_to(standings.carry_on_question))
    if _has_coach(box):
        yield Item(say("Coach"), leads_to(reports.coach_page))


def _game_page(box: Box) -> Choices:
    items = [Item(say("Scores"), leads_to(reports.scores_page), detail=say("This game so far"))]
    if is_under_way(box.game):
        items.append(
            Item(say("New game"), leads_to(_new_game_question), "", say("Give this game up"))
        )
    if step := games.last_step(box):
        what = added(step[1].numbers) if isinstance(step[1], Move) else say("the turn's end")
        items.append(Item(say("Take back"), _taken_back, "", say("Undo {step}", step=what)))
    if _has_coach(box):
        items.append(
            Item(say("Coach"), leads_to(reports.coach_page), "", say("The costliest moves"))
        )
    return Choices(say("Game"), tuple(items))


def _has_coach(box: Box) -> bool:
    return box.game.outcome is not None and box.game.rules.dice == "box"


def _taken_back(box: Box) -> Box:
    return navigation.closed(games.taken_back(box))


def _turn_given_up(box: Box) -> Box:
    if position.move(box):
        box = rolling.committed(box)
    box = navigation.closed(box)
    if position.is_between_turns(box):
        return box
    if box.game.phase is Phase.ROLL:
        box = games.played(box, Roll())
    return rolling.announced(games.played(box, Stuck()))


def _new_game_question(box: Box) -> Choices:
    detail = say("This game ends with no winner")
    if box.game.rules.traits.has_chips:
        detail = say("Nobody wins. The antes stay in the pot")
    return navigation.question(say("New game?"), detail, asks_for(NewGame(), navigation.closed))


def _power_question(box: Box) -> Choices:
    def powered_off(box: Box) -> Box:
        return navigation.closed(box).with_controls(off_at=box.now).with_effect(PowerOff())

    detail = say("The game is kept. Plug in again to start")
    return navigation.question(say("Power off?"), detail, powered_off)
