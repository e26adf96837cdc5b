from contextlib import ExitStack

import pytest
from playwright.sync_api import expect

from tests.browser.visitor import LAPTOP, Visitor
from tools.browser import chromium, simulator

expect.set_options(timeout=20_000)


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture
def visit(browser):
    """Open a new box, or `site`, in a tab. No page may raise an error or ask another host."""
    faults = []

    def visit(*settings, site=None, size=LAPTOP, first=None, **device):
        site = site or stack.enter_context(simulator(settings))
        context = browser.new_context(viewport={"width": size[0], "height": size[1]}, **device)
        stack.callback(context.close)
        page = context.new_page()
        own = (site.address, f"blob:{site.address}")
        page.on("pageerror", faults.append)
        page.on("request", lambda asked: asked.url.startswith(own) or faults.append(asked.url))
        page.on("response", lambda reply: reply.ok or faults.append(reply.url))
        page.on("console", lambda line: "Security Policy" in line.text and faults.append(line.text))
        if first:
            page.add_init_script(first)
        page.goto(site.address)
        page.wait_for_selector("body.ready")
        return Visitor(page, site)

    with ExitStack() as stack:
        yield visit
    assert faults == []
