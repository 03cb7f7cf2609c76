"""Checking and copying the database. These work on SCARBOOK_DB, and are safe while it is being served."""

from collections.abc import Iterator, Sequence
from pathlib import Path

from scarbook.cli.terminal import progress, say, say_json
from scarbook.domain.errors import ScarbookError, Unavailable
from scarbook.projections.wording.phrases import plural
from scarbook.store import Scarbook
from scarbook.store.config import Config


def verify(*campaigns: str, json: bool = False) -> None:
    """Check the hash chain, then rebuild the index from the stored events and compare."""
    problems, rule_changes = {}, {}
    with _existing() as book:
        for id in _each("Verifying", campaigns or book.ids()):
            problems[id] = book.verify(id)
            rule_changes[id] = [] if problems[id] else book.rule_changes(id)
    if json:
        say_json({"campaigns": problems, "rule_changes": rule_changes})
    else:
        say(*(f"{id}: {line}" for id, found in problems.items() for line in found or ["ok", *rule_changes[id]]))
    if failed := sum(map(bool, problems.values())):
        raise ScarbookError(f"{failed} of {len(problems)} campaigns disagree with their stored events")


def rebuild(*campaigns: str, json: bool = False) -> None:
    """Throw the index away and make it again from the stored events."""
    with _existing() as book:
        ids = campaigns or book.ids()
        for id in _each("Rebuilding", ids):
            book.rebuild(id)
    _done("Rebuilt", list(ids), json)


def backup(file: Path, *, json: bool = False) -> None:
    """Copy the whole installation into a new SQLite file, which SCARBOOK_DB can name."""
    with _existing() as book:
        _done("Backed up", book.backup(file), json)


def copy_to(database: str, *, json: bool = False) -> None:
    """Copy every campaign, with its tokens, to another database: from SQLite to PostgreSQL, or back."""
    with _existing() as book:
        if "://" in database or (file := Path(database).expanduser()).exists():
            with Scarbook(database) as other:
                ids = book.copy_to(other)
        else:
            file.parent.mkdir(parents=True, exist_ok=True)
            ids = book.backup(file)
    _done("Copied", ids, json)


def _existing() -> Scarbook:
    db = Config().db
    if "://" not in db and not Path(db).expanduser().exists():
        raise Unavailable(f"there is no database at {db}")
    return Scarbook(db)


def _each(doing: str, ids: Sequence[str]) -> Iterator[str]:
    with progress(doing, len(ids)) as advance:
        for id in ids:
            yield id
            advance(1)


def _done(verb: str, ids: list[str], json: bool) -> None:
    if json:
        say_json({"campaigns": ids})
    else:
        say(f"{verb} {plural(len(ids), 'campaign')}.")
