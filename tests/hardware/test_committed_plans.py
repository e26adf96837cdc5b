"""What is committed is what the generator draws today, and the guide agrees with it."""

import csv
import re

import pytest

from hardware import plans

PLANS = plans.standard_plans()
STALE = "is out of date: run `make hardware`"
PAGES = [plans.GUIDE, plans.GENERATED.with_name("README.md"), *plans.GENERATED.rglob("*.md")]


@pytest.mark.parametrize("name", PLANS)
def test_the_committed_file_has_not_drifted(name):
    same = (plans.GENERATED / name).read_bytes() == plans.as_bytes(PLANS[name]())
    assert same, f"{name} {STALE}"


def test_nothing_is_left_over_from_an_earlier_design():
    files = [path for path in plans.GENERATED.rglob("[!.]*") if path.is_file()]
    assert {path.relative_to(plans.GENERATED).as_posix() for path in files} == set(PLANS)


def test_the_guide_shows_the_current_tables():
    guide = plans.GUIDE.read_text(encoding="utf-8")
    assert guide == plans.refreshed_guide(), f"the guide {STALE}"
    assert "| Toggle switch | 9 | 12 |" in guide
    assert "| Lever 1 | back lug | 11 | GPIO17 |" in guide


def test_every_link_to_the_plans_leads_somewhere_and_every_guide_picture_is_shown():
    targets = {
        (page.parent / link).resolve()
        for page in PAGES
        for link in re.findall(r"\]\(([^)#:]+)[)#]", page.read_text(encoding="utf-8"))
    }
    ours = [path for path in targets if path.is_relative_to(plans.GENERATED.parent.resolve())]
    assert not [path for path in ours if not path.exists()]
    assert set((plans.GENERATED / "guide").resolve().glob("*.svg")) <= targets


def test_the_parts_list_counts_the_sheets_that_are_drawn():
    with (plans.GENERATED / "parts.csv").open(encoding="utf-8-sig", newline="") as file:
        parts = {row["Part"]: row for row in csv.DictReader(file)}
    for levers in (9, 12):
        sheets = list(plans.GENERATED.glob(f"{levers}-levers/sheet-*.dxf"))
        assert parts["Plywood sheet"][f"{levers} levers"] == str(len(sheets))
