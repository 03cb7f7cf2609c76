"""Running the server."""

import errno
import os
import socket
from contextlib import suppress
from importlib.resources import files
from typing import Annotated

from cyclopts import Parameter, validators
lazy import uvicorn

from scarbook.cli import served
from scarbook.domain.errors import Conflict, Malformed, Unavailable
from scarbook.store import Scarbook
from scarbook.store.config import Config
from scarbook.store.files.journal import Journal
from scarbook.store.persistence.sqlite import MEMORY


def serve(
    *,
    port: Annotated[int, Parameter(validator=validators.Number(gte=1, lte=65535))] = served.PORT,
    host: str = served.HOST,
    workers: Annotated[int, Parameter(validator=validators.Number(gte=1))] = 1,
    demo: bool = False,
) -> None:
    """Serve the API and the page.

    Parameters
    ----------
    host
        This machine's address on your network, such as 192.168.1.20, lets players' devices in.
    demo
        Add the example campaigns, if they are not there yet.
    """
    config = Config()
    if config.db == MEMORY:
        raise Malformed("a server needs a database that is kept: a SQLite path or a postgresql:// URL", "SCARBOOK_DB")
    _check_free(host, port)
    with Scarbook(config.db) as book:  # so that a database that cannot be used is refused here, in a sentence
        if demo:
            _add_examples(book)
    address = served.address(host, port)
    served.remember(config.db, address)
    print(*_greeting(config, address), sep="\n", flush=True)
    uvicorn.run(
        "scarbook.api.app:from_environment",
        factory=True,
        host=host,
        port=port,
        workers=workers,
        access_log=False,
        server_header=False,
        log_level="warning",
        timeout_graceful_shutdown=10,
    )


def _check_free(host: str, port: int) -> None:
    try:
        socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET).close()
    except OSError as error:
        if error.errno in (errno.EADDRINUSE, errno.EACCES):
            cause = os.strerror(error.errno)
            raise Unavailable(f"cannot listen on port {port} ({cause}); choose another with --port") from None
        raise Unavailable(f"cannot listen on {host}: --host must be an address of this machine") from None


def _add_examples(book: Scarbook) -> None:
    for example in files("scarbook.examples").iterdir():
        if example.name.endswith(".yaml"):
            with suppress(Conflict):
                book.restore(Journal.parse(example.read_bytes(), json=False))


def _greeting(config: Config, address: str) -> list[str]:
    where = f"Scarbook is at {address}/"
    if config.token:  # a token that was given is never printed: this output may be a log
        return [where, "Sign in with SCARBOOK_TOKEN."]
    return [f"{where}#token={config.owner_token()}", "That link signs in as the owner."]
