"""The pages that pair phones with the table page, and forget them."""

from math import inf

from shutbox.play import phones
from shutbox.play.box import Box
from shutbox.play.menu import navigation
from shutbox.play.menu.page import Choices, Item, Report
from shutbox.play.requests.phones import ForgetPhones
from shutbox.play.views import Card, Invitation
from shutbox.words import say


def _invited(box: Box) -> Box:
    return navigation.entered(phones.code_asked_for(box), _code_page)


def _code_page(box: Box) -> Report:
    return Report((_invitation(box),))


def _invitation(box: Box) -> Invitation | Card:
    address, codes = box.phones.address, box.phones.codes
    if address is None and box.phones.awaited_until < inf:
        return Card(say("Phone"), say("Starting the page…"))
    if address is None:
        return Card(say("Phone"), say("The page is not running: see shutbox serve"))
    if not address:
        return Card(say("No network"), say("Connect the box to your Wi-Fi first"))
    if not codes:
        return Card(say("Code ended"), say("Choose Phone again for a new one"))
    return Invitation(address, codes[-1].text)


def _forget_question(box: Box) -> Choices:
    detail = say("The page turns off. Each must pair again")
    return navigation.question(say("Forget phones?"), detail, navigation.announces(ForgetPhones()))


ITEMS = (
    Item(say("Phone"), _invited, "", say("Scores and names")),
    Item(say("Forget phones"), navigation.leads_to(_forget_question), "", say("Turn the page off")),
)
