"""The index's tables. They can be thrown away, and made again from the stored events.

A plain hit adds a row to `story` and one to `outcomes`. Every other index here is partial, or is rarely written.
"""

from scarbook.store.persistence.tables import Index, Table

VERSION = 7
"""Raise this when the same events would give other rows. Each campaign's index is then rebuilt on opening."""

STORY_BY_TRACK = Index("story_by_track", ("campaign", "track", "position"), where="track IS NOT NULL")
STORY_JOINS = Index("story_joins", ("campaign", "position", "joins"), where="joins IS NOT NULL")
STORY = Table(
    "story",
    {
        "campaign": "text",
        "position": "text",
        "time": "bigint",  # less the shift of its block
        "seconds": "bigint",
        "entry": "bytea",
        "track": "text",
        "joins": "text",  # the character that it brings in
    },
    key=("campaign", "position"),
    indexes=(STORY_BY_TRACK, STORY_JOINS),
)
"""The entries in force."""

BLOCK_SHIFTS = Table("block_shifts", {"campaign": "text", "block": "text", "seconds": "bigint"}, ("campaign", "block"))
"""How far each block of the story has moved in time since its rows were written: see blocks.py."""

# PostgreSQL takes a campaign to be small, and then any index to be as good as another. These two conditions are true of
# every row, and leave it only the kind of index that a query asks for.
_BY_POSITION, _ASKED_BY_POSITION = ("campaign", "position", "character_id"), "first_version > 0"
_BY_CHARACTER, _ASKED_BY_CHARACTER = ("campaign", "character_id", "position"), "last_version > 0"
OUTCOMES_BY_POSITION = Index("outcomes_by_position", _BY_POSITION, _ASKED_BY_POSITION)
HIGHLIGHTS_BY_POSITION = Index("highlights_by_position", _BY_POSITION, f"{_ASKED_BY_POSITION} AND highlight = 1")
HIGHLIGHTS_BY_CHARACTER = Index("highlights_by_character", _BY_CHARACTER, f"{_ASKED_BY_CHARACTER} AND highlight = 1")
DEATHS_BY_CHARACTER = Index("deaths_by_character", _BY_CHARACTER, f"{_ASKED_BY_CHARACTER} AND died = 1")
LASTING_BY_CHARACTER = Index("lasting_by_character", _BY_CHARACTER, f"{_ASKED_BY_CHARACTER} AND lasting = 1")
OUTCOMES = Table(
    "outcomes",
    {
        "campaign": "text",
        "character_id": "text",
        "position": "text",
        "first_version": "bigint",
        "last_version": "bigint",
        "recorded_by": "bigint",
        "highlight": "bigint",
        "died": "bigint",
        "lasting": "bigint",
    },
    key=("campaign", "character_id", "position"),
    indexes=(
        OUTCOMES_BY_POSITION,
        HIGHLIGHTS_BY_POSITION,
        HIGHLIGHTS_BY_CHARACTER,
        DEATHS_BY_CHARACTER,
        LASTING_BY_CHARACTER,
    ),
)
"""Which events are in force for each story entry and character."""

REPLACED_OUTCOMES = Table(
    "replaced_outcomes",
    {
        "campaign": "text",
        "character_id": "text",
        "position": "text",
        "replaced_by": "bigint",
        "first_version": "bigint",
        "last_version": "bigint",
        "recorded_by": "bigint",
    },
    key=("campaign", "character_id", "position", "replaced_by"),
)
"""Those that were in force from the entry that recorded them until the correction that replaced them."""

CHECKPOINTS = Table(
    "checkpoints",
    {
        "campaign": "text",
        "character_id": "text",
        "position": "text",
        "since": "bigint",
        "time": "bigint",
        "state": "bytea",
    },
    key=("campaign", "character_id", "position", "since"),
)
"""Only added to. As known at any entry, the row that counts at a position is the one with the latest `since`."""

URGENT = Index("urgent_characters", ("campaign", "id"), where="urgent = 1")
PARTY = Index("characters_in_party", ("campaign", "id"), where="party = 1")
PLAYER_CHARACTERS = Index("player_characters", ("campaign", "id"), where="npc = 0")
CHARACTERS = Table(
    "characters",
    {
        "campaign": "text",
        "id": "text",
        "name": "text",  # the bare letters of every name that they have had, to search in
        "joined": "bigint",  # null once their joining is void
        "npc": "bigint",
        "party": "bigint",
        "urgent": "bigint",
        "who": "bytea",  # enough to tell of them, without their sheet
    },
    key=("campaign", "id"),
    indexes=(URGENT, PARTY, PLAYER_CHARACTERS),
)

WAITING = Table(
    "waiting",
    {"campaign": "text", "id": "text", "due": "bigint", "wants_rest": "bigint", "wants_session": "bigint"},
    key=("campaign", "id"),
)
"""Only those whom the clock, a rest or a session concerns."""

RETIMINGS = Index("corrections_that_retime", ("campaign", "number", "position"), where="retimes = 1")
CORRECTIONS = Table(
    "corrections",
    {"campaign": "text", "position": "text", "number": "bigint", "retimes": "bigint"},
    key=("campaign", "position", "number"),
    indexes=(RETIMINGS,),
)
"""Inserts too. One `retimes` if it is of a move of the clock or of house rules."""

SECRETS = Table(
    "secret_sections",
    {"campaign": "text", "section": "text", "bucket": "bigint", "name": "text", "value": "bytea"},
    key=("campaign", "section", "bucket", "name"),
)
"""What is kept from players: see secrets.py."""

LOG_TERMS = Table(
    "log_terms",
    {"campaign": "text", "term": "text", "block_end": "bigint", "numbers": "bytea"},
    key=("campaign", "term", "block_end"),
)
"""Which entries of each block of the log are of a kind, or concern a character: see log_terms.py."""

TABLES = (
    STORY,
    BLOCK_SHIFTS,
    OUTCOMES,
    REPLACED_OUTCOMES,
    CHECKPOINTS,
    CHARACTERS,
    WAITING,
    CORRECTIONS,
    SECRETS,
    LOG_TERMS,
)
