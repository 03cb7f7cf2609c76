"""The wiring, in one place."""

import asyncio
import gc
import sys
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from importlib.metadata import version

from fastapi import FastAPI

from scarbook.api import problems
from scarbook.api.middleware import CacheHeaders, RawBodies
from scarbook.api.routes import (
    campaigns,
    characters,
    commands,
    entries,
    feeds,
    hot,
    proposals,
    rulesets,
    session,
    site,
    tokens,
    webhook,
)
from scarbook.api.service import Service
from scarbook.store import Scarbook
from scarbook.store.config import Config

_DESCRIPTION = "Record every hit, correct any past roll, and explain a death down to the die."
# Routes are tried in order, so those of a fight come first.
_ROUTES = (characters, entries, commands, feeds, proposals, campaigns, tokens, webhook, rulesets, session, site)


def create_app(book: Scarbook, owner_token: str, webhook_origins: Sequence[str] = ()) -> FastAPI:
    """The app closes `book` when it stops."""
    service = Service(book, owner_token, list(webhook_origins))

    @asynccontextmanager
    async def lifespan(_: FastAPI) -> AsyncIterator[None]:
        background = [asyncio.create_task(work) for work in (service.feed.watch(), service.dispatcher.run())]
        yield
        for task in background:
            task.cancel()
        await asyncio.wait(background)
        book.close()

    app = FastAPI(
        title="Scarbook",
        version=version("scarbook"),
        description=_DESCRIPTION,
        lifespan=lifespan,
        openapi_url=None,  # site.py serves it, from a thread, with a page that loads nothing from elsewhere
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
        separate_input_output_schemas=False,
        generate_unique_id_function=lambda route: route.name,
    )
    app.state["service"] = service
    hot.add_routes(app)
    for module in _ROUTES:
        app.include_router(module.router)
    site.serve_files(app)
    app.add_middleware(RawBodies)
    app.add_middleware(CacheHeaders)
    problems.answer_errors(app)
    return app


def from_environment() -> FastAPI:
    """What each worker of `scarbook serve` runs."""
    config = Config()
    app = create_app(Scarbook(config.db), config.owner_token(), config.webhook_origins.split())
    # While a thread works on a heavy request, the loop waits this long for each turn. The default is 5 ms.
    sys.setswitchinterval(0.0005)
    # Events hold no cycles, so there is little for the collector to find, and its passes stall everyone.
    gc.freeze()
    gc.set_threshold(10_000, 4, 500)
    return app
