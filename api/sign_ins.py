"""A browser's sign-ins: a cookie for each, so that an invitation adds one and never takes the GM's place."""

import re

from fastapi import Request, Response
from msgspec import Struct

from scarbook.api.service import service_of
from scarbook.domain.errors import Forbidden
from scarbook.store.access.roles import Caller

_PREFIX = "scarbook"
_OURS = re.compile(rf"{_PREFIX}(-[\w-]+)?", re.ASCII)
_MOST = 50
_YEAR = 365 * 24 * 3600


class SignIn(Struct, frozen=True):
    cookie: str
    token: str
    caller: Caller


def cookies_of(request: Request) -> dict[str, str]:
    return {name: token for name, token in request.cookies.items() if _OURS.fullmatch(name)}


async def held_by(request: Request) -> list[SignIn]:
    """Those that are still good, the strongest first."""
    cookies, service = cookies_of(request), service_of(request)
    if cookies and request.method not in ("GET", "HEAD") and "authorization" not in request.headers:
        _check_origin(request)
    latest = list(cookies.items())[-_MOST:]
    found = [SignIn(name, token, caller) for name, token in latest if (caller := await service.identify(token))]
    return sorted(found, key=lambda sign_in: -sign_in.caller.rank)


def with_invitation(held: list[SignIn], token: str, invited: Caller) -> list[SignIn]:
    """A campaign has one sign-in. The new one takes its place, unless that is a GM's or the stronger."""
    for holder in (sign_in.caller for sign_in in held if sign_in.caller.reaches(invited.campaign)):
        if holder.rank > invited.rank or (holder.is_gm and holder.rank == invited.rank):
            return held
    others = [sign_in for sign_in in held if sign_in.caller.campaign != invited.campaign]
    new = SignIn(f"{_PREFIX}-{invited.id}", token, invited)
    return sorted([new, *others], key=lambda sign_in: -sign_in.caller.rank)


def keep_only(sign_ins: list[SignIn], request: Request, response: Response) -> None:
    """Makes the browser's cookies these and no others."""
    secure = request.headers.get("origin", request.url.scheme).startswith("https")
    for name in cookies_of(request).keys() - {sign_in.cookie for sign_in in sign_ins}:
        response.delete_cookie(name, httponly=True, samesite="strict")
    for kept in sign_ins:
        response.set_cookie(kept.cookie, kept.token, max_age=_YEAR, secure=secure, httponly=True, samesite="strict")


def _check_origin(request: Request) -> None:
    """A browser attaches cookies by itself, even for a page on another port of this host."""
    site, origin = request.headers.get("sec-fetch-site"), request.headers.get("origin", "")
    if not (site == "same-origin" if site else origin.partition("://")[2] == request.headers.get("host")):
        raise Forbidden("a write with the cookie must come from Scarbook's own page")
