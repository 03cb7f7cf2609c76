"""Where a local database was last served, so that an invitation made in the terminal can link there."""

from contextlib import suppress
from hashlib import sha256
from pathlib import Path
from urllib.parse import urlsplit

from scarbook.store.config import data_folder

HOST, PORT = "127.0.0.1", 8000


def address(host: str, port: int) -> str:
    shown = {"0.0.0.0": "127.0.0.1", "::": "[::1]"}.get(host, f"[{host}]" if ":" in host else host)
    return f"http://{shown}:{port}"


def is_loopback(url: str) -> bool:
    return urlsplit(url).hostname in ("127.0.0.1", "localhost", "::1")


def remember(db: str, url: str) -> None:
    with suppress(OSError):  # a server in a container may have no data folder that it can write to
        _file(db).parent.mkdir(parents=True, exist_ok=True)
        _file(db).write_text(url)


def last_address(db: str) -> str:
    try:
        return _file(db).read_text()
    except OSError:
        return address(HOST, PORT)


def key_of(place: str) -> str:
    """Hashed, since a database's URL may hold a password."""
    return sha256(place.encode(errors="replace")).hexdigest()[:16]


def _file(db: str) -> Path:
    return data_folder() / "served" / key_of(db)
