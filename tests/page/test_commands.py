"""Slips in the page's command line."""

import re

from playwright.sync_api import expect

from tests.page.hands import command, press
from tests.support.entries import KESH


def test_a_refused_command_names_its_fields_as_they_are_typed(visit, new_campaign):
    page = visit(new_campaign(KESH, ruleset="health-pool"))
    command(page, "add Odo body=0")
    expect(page.locator(".outbox .refused")).to_contain_text("max_health: is required; stamina: is required")
    press(page, re.compile("^Mend: "))
    dialog = page.locator("dialog")
    expect(dialog.get_by_role("alert")).to_contain_text("add NAME max_health=… stamina=…")
    command(dialog, "add Odo body=11 max_health=20 stamina=4")
    expect(dialog.get_by_role("alert")).to_contain_text("body: must be at most 10")


def test_a_question_that_was_mended_gets_its_answer(visit, new_campaign):
    page = visit(new_campaign(KESH, ruleset="health-pool"))
    command(page, "status kseh")
    press(page, re.compile("^Mend: "))
    command(page.locator("dialog"), "status kesh")
    expect(page.locator(".said")).to_contain_text("health 20/20")
    expect(page.locator("dialog")).to_have_count(0)
