import pytest

from scarbook.domain.errors import Malformed, NotFound
from tests.support.entries import ANA, ORC, amend, hit, void
from tests.support.playing import given

STORY = [
    {"kind": "session", "title": "The Ford"},
    ANA,
    ORC,
    hit(2, by="orc", weapon="rusty axe"),
    {"kind": "session", "title": "The Shrine"},  # 5
    hit(1, character="orc"),
    amend(4, damage=3),
    {"kind": "insert", "before": 6, "entry": hit(1, "head")},
    {"kind": "note", "text": "An AXE is found"},
    void(6),  # 10
]


@pytest.mark.parametrize(
    ("wanted", "numbers"),
    [
        ({"after": 7}, [8, 9, 10]),
        ({"backwards": True, "limit": 3}, [10, 9, 8]),
        ({"backwards": True, "limit": 3, "before": 3}, [2, 1]),
        ({"character": "ana"}, [2, 4, 7, 8]),
        ({"character": "orc"}, [3, 4, 6, 10]),
        ({"kind": "hit"}, [4, 6, 8]),
        ({"kind": "hit", "backwards": True, "limit": 2}, [8, 6]),
        ({"session": "the ford"}, [1, 2, 3, 4, 7]),
        ({"session": 1, "backwards": True, "limit": 2}, [7, 4]),
        ({"session": 2}, [5, 6, 8, 9, 10]),
        ({"session": 2, "character": "ana"}, [8]),
        ({"search": "axe"}, [4, 7, 9]),
        ({"search": "found Axe"}, [9]),
    ],
)
def test_the_log_is_filtered_and_paged(play, wanted, numbers):
    gm, _ = play(*STORY)
    assert [entry["number"] for entry in gm.log(**wanted)] == numbers


def test_a_filter_that_names_nothing_is_refused(play):
    gm, _ = play(*STORY)
    with pytest.raises(Malformed, match="hit"):
        gm.log(kind="hti")
    for read in (lambda: gm.log(character="bob"), lambda: gm.log(session=3), lambda: gm.entry(11)):
        with pytest.raises(NotFound):
            read()


def test_one_entry_is_as_the_log_has_it(play):
    gm, _ = play(*STORY)
    assert [gm.entry(number) for number in range(1, 11)] == gm.log()
    assert gm.entry(6)["voided_by"] == [10]


def test_the_latest_entries_are_as_they_now_stand(play):
    gm, players = play(ANA, hit(2), hit(1, secret=True), amend(2, damage=3), void(3))
    assert [(item.number, item.void, item.secret) for item in gm.latest(limit=3, before=5)] == [
        (4, False, False),
        (3, True, True),
        (2, False, False),
    ]
    assert [item.number for item in players.latest(limit=2)] == [4, 2]
    assert players.latest()[1].text == gm.latest()[3].text == "Ana, chest: 3 damage. 7 -> 4, Minor."


def test_the_log_keeps_what_was_said_and_shows_what_became_of_it():
    _, first, second, _, undo = given(ANA, hit(2), hit(1), amend(2, damage=3), void(3)).log()
    assert (first["damage"], first["now"]["entry"]["damage"], first["rules_version"]) == (2, 3, 2)
    assert ("7 -> 5" in first["text"], "7 -> 4" in first["now"]["text"]) == (True, True)
    assert (second["void"], second["voided_by"], undo["void"]) == (True, [5], False)


@pytest.mark.parametrize("search", ["STRASSE", "ÉMILE", 'said "no"', "C:\\maps", "ΟΔΟΣ"])
def test_a_search_finds_text_however_it_is_cased_or_stored(book, search):
    campaign = book.create({"id": "ford"})
    campaign.record([{"kind": "note", "text": text} for text in ('Émile said "no" in Straße οδος, c:\\Maps', "Rain")])
    assert [entry["number"] for entry in campaign.log(search=search)] == [1]
    assert campaign.log(search="hash") == []  # which every stored entry has as a key
