"""`shutbox odds --table`."""

import csv
import json
import re
import shlex

import pytest

from shutbox.rules import Rules
from shutbox.strategy import evaluate


@pytest.fixture
def written(shutbox, tmp_path):
    def written(name, flags):
        result = shutbox("odds", *shlex.split(flags), "--table", tmp_path / name)
        assert result.exit_code == 0, result.output
        return (tmp_path / name).read_text("utf-8-sig")

    return written


def rows_of(text, **dialect):
    return list(csv.DictReader(text.splitlines(), **dialect))


def numbers_in(text):
    return tuple(map(int, re.findall(r"\d+", text)))


def mean(scores):
    return float(sum(score * chance for score, chance in scores.items()))


def test_whoever_follows_the_spreadsheet_shuts_the_box_as_often_as_published(written):
    rows = rows_of(written("moves.csv", "--goal shut --set game.one_die=never"))
    assert len(rows) == 511 * 11
    moves = {(numbers_in(row["open"]), int(row["roll"])): row["lower"] for row in rows}
    scores = evaluate(
        lambda position, roll: numbers_in(moves[position.open, sum(roll)]), Rules(one_die="never")
    )
    assert f"{float(scores[0]):.6f}" == "0.071432"


@pytest.mark.parametrize(
    "flags",
    ["--goal chips --beat 4 --after 1", "--set game.moves=thai", "--mode high-rollers"],
)
def test_rows_say_what_the_command_says_of_their_position(written, shutbox, flags):
    rows = rows_of(written("moves.csv", f"235 {flags}"))
    for row in rows[:: len(rows) // 7]:
        markers = ["--markers", row["markers"]] if "markers" in row else []
        asked = shutbox(
            "odds", row["open"], "--roll", row["roll"], *markers, *flags.split(), "--json"
        )
        said = json.loads(asked.output)
        assert float(row["value"]) == said["value"]
        assert int(row["best_dice"]) == said["dice"]
        assert list(numbers_in(row["lower"])) == (said["moves"] or [{"lower": []}])[0]["lower"]


def test_semicolons_give_decimal_commas(written):
    assert rows_of(written("moves.csv", "2 --separator ';'"), delimiter=";")[0]["value"] == "2,0"


def test_whoever_follows_the_printed_card_scores_what_it_says(written):
    card = written("card.html", "")
    lists = {
        int(roll): list(map(numbers_in, re.findall("<kbd>(.*?)</kbd>", moves)))
        for roll, moves in re.findall(r"<b>(\d+)</b><div>(.*?)</div>", card)
    }
    exceptions = {
        (int(roll), numbers_in(up)): numbers_in(move)
        for roll, up, move in re.findall(r"<b>(\d+)</b><span>(.*?)</span><kbd>(.*?)</kbd>", card)
    }
    one_die_up_to = int(re.search(r"total (\d+) or less", card)[1])

    def by_the_lists(position, roll):
        moves = lists.get(sum(roll), [(sum(roll),)])
        return next(move for move in moves if set(move) <= set(position.open))

    def by_the_card(position, roll):
        return exceptions.get((sum(roll), position.open)) or by_the_lists(position, roll)

    def dice(position):
        return 1 if sum(position.open) <= one_die_up_to else 2

    best, whole, lists_alone = map(float, re.findall(r"</th><td>([\d.]+)</td>", card))
    assert whole == round(mean(evaluate(by_the_card, dice=dice)), 2)
    assert lists_alone == round(mean(evaluate(by_the_lists, dice=dice)), 2)
    assert best < whole < lists_alone < best + 0.2


@pytest.mark.parametrize(
    "flags", ["9", "12345 --set game.to_go=2 --set game.unlucky=7 --after 2", "123 --seats 3"]
)
def test_cards_for_other_rules_and_goals(written, flags):
    assert "What the simplifications cost" in written("card.html", flags)
