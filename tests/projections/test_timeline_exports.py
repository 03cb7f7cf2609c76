import json
import re

from markdown_it import MarkdownIt

from tests.support.playing import given

NASTY = "<iframe src=x> *a* [b](c) `d` {e} #f [[g]] | h\n# i ```"


def test_negative_years_keep_their_order_and_their_year():
    campaign = given(
        {"kind": "note", "text": "a"},
        {"kind": "advance", "days": 2},
        {"kind": "note", "text": "b"},
        start="-50-12-31",
    )
    events = json.loads(campaign.export_timeline("timelinejs"))["events"]
    assert [[e["start_date"][part] for part in ("year", "month", "day")] for e in events] == [
        [-50, 12, 31],
        [-49, 1, 2],
    ]
    assert re.findall(r"\[(.*?)\]", campaign.export_timeline("chronos")) == [
        "-0050-12-31T00:00:00",
        "-0049-01-02T00:00:00",
    ]


def test_timelinejs_gets_real_dates_escaped_text_and_never_an_empty_list():
    calendar = {"months": [{"name": "<Long>", "days": 400}]}
    [event] = json.loads(
        given({"kind": "note", "text": NASTY}, start="0007-01-40", calendar=calendar).export_timeline("timelinejs")
    )["events"]
    assert (event["start_date"]["month"], event["start_date"]["day"], event["autolink"]) == (2, 9, False)
    assert event["display_date"].startswith("40 &amp;lt;Long&amp;gt; 7")
    assert "<" not in json.dumps(event["text"])
    assert len(json.loads(given().export_timeline("timelinejs"))["events"]) == 1


def test_users_text_stays_text_in_markdown():
    campaign = given({"kind": "session", "title": NASTY}, {"kind": "note", "text": NASTY}, name=NASTY)
    tokens = MarkdownIt("commonmark").parse(campaign.export_timeline("markdown"))
    texts = [part.content for token in tokens for part in token.children or () if part.type == "text"]
    assert sum(NASTY.replace("\n", " ") in text for text in texts) == 3


def test_users_text_is_no_syntax_in_chronos():
    opening, line, closing = given({"kind": "note", "text": NASTY}).export_timeline("chronos").splitlines()
    assert (opening, closing) == ("```chronos", "```")
    assert re.fullmatch(r"- \[0001-01-01T00:00:00\] \{story\} [^|{}#\[`]+ \| [^|{}#\[`]+", line)
