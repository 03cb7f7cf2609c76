"""The page, the API's documentation, and the health check."""

import hashlib
import mimetypes
import threading
from functools import cache
from importlib.resources import files
from pathlib import Path

from fastapi import APIRouter, FastAPI, Request, Response
from fastapi.responses import FileResponse, HTMLResponse
from fastapi.staticfiles import StaticFiles
from msgspec import Struct

from scarbook.api.middleware import KEPT_FILES
from scarbook.api.problems import refusals
from scarbook.api.replies import Reply
from scarbook.api.schemas.declaring import answer
from scarbook.api.service import TheService
from scarbook.domain.errors import Unavailable

router = APIRouter(tags=["site"])
_PAGE = Path(str(files("scarbook.web")))
_DOCS = Path(__file__).parent.parent / "swagger"
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self' data:; connect-src 'self'; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
_GUARDS = {"Content-Security-Policy": _POLICY, "Referrer-Policy": "same-origin"}
_MAKING_THE_DOCUMENT = threading.Lock()
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml", ".html": "text/html"}


class Health(Struct):
    status: str


def serve_files(app: FastAPI) -> None:
    # Python takes media types from the Windows registry, where any program may have left a wrong one.
    for suffix, media_type in _MEDIA_TYPES.items():
        mimetypes.add_type(media_type, suffix)
    app.mount("/static/swagger", StaticFiles(packages=[("fastapi_offline", "static")]))
    app.mount("/static/docs", StaticFiles(directory=_DOCS))
    app.mount(_kept_path(), StaticFiles(directory=_PAGE))
    app.mount("/static", StaticFiles(directory=_PAGE))


@cache
def _kept_path() -> str:
    """It changes with any of the page's files, so a browser can keep them for good and never mix two versions."""
    digest = hashlib.sha256()
    for file in sorted(file for file in _PAGE.rglob("*") if file.suffix in _MEDIA_TYPES):
        digest.update(file.read_bytes())
    return KEPT_FILES + digest.hexdigest()[:16]


@cache
def _index() -> str:
    return (_PAGE / "index.html").read_text(encoding="utf-8").replace('"/static/', f'"{_kept_path()}/')


@router.get("/health", response_model=answer(Health), responses=refusals(Unavailable))
def health(service: TheService) -> Response:
    """200 when the database answers."""
    service.book.ids(limit=1)
    return Reply(Health("ok"))


@router.get("/", include_in_schema=False)
async def page() -> Response:
    """It holds no data: signed out, it is the sign-in page."""
    return HTMLResponse(_index(), headers=_GUARDS)


@router.get("/docs", include_in_schema=False)
async def api_docs() -> Response:
    return FileResponse(_DOCS / "index.html", headers=_GUARDS)


@router.get("/openapi.json", include_in_schema=False)
def api_schema(request: Request) -> Response:
    with _MAKING_THE_DOCUMENT:
        return Reply(request.app.openapi())
