"""The pages that say who leads: tonight, this season and over all time."""

from functools import partial

from shutbox.play.box import Box
from shutbox.play.events import NoAnswer
from shutbox.play.menu import navigation, reports
from shutbox.play.menu.navigation import announces, leads_to
from shutbox.play.menu.page import Choices, Item, Report
from shutbox.play.requests.results import CarryOnEvening, NewSeason
from shutbox.play.session.periods import Period
from shutbox.play.views import Card, score_sheet
from shutbox.play.views.score_sheet import PERIOD_NAMES
from shutbox.words import say


def standings_page(box: Box) -> Choices:
    detail = say("Wins, out of games")
    items = [
        Item(name, leads_to(partial(_ranking, period)), detail=detail)
        for period, name in PERIOD_NAMES.items()
    ]
    items += [
        Item(say("Statistics"), leads_to(reports.statistics_page), detail=say("Scores and dice")),
        Item(say("New season"), leads_to(_new_season_question), detail=say("Start again from 0")),
    ]
    if box.session.calendar.may_carry_on:
        items.append(
            Item(say("Carry on"), leads_to(carry_on_question), detail=say("The last evening"))
        )
    return Choices(say("Standings"), tuple(items))


def carry_on_question(box: Box) -> Choices:
    detail = say("The games before the power cut count tonight")
    return navigation.question(say("Same evening?"), detail, announces(CarryOnEvening()))


def _ranking(period: Period, box: Box) -> Report:
    question, title = box.standings(period), PERIOD_NAMES[period]
    ranked = box.answer(question)
    if isinstance(ranked, NoAnswer):
        return Report((Card(title, reports.why_no_answer(ranked)),), question)
    if not ranked:
        return Report((Card(title, say("No game of two or more has ended yet")),), question)
    return Report(score_sheet.ranking_sheets(title, ranked), question)


def _new_season_question(box: Box) -> Choices:
    detail = say("Its standings start from 0. All time is kept")
    return navigation.question(say("New season?"), detail, announces(NewSeason()))
