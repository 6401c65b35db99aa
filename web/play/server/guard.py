"""Keeping others out. Any user of the machine, and any page in a browser there, can send requests to loopback.

The secret is the first part of every path, and not a cookie, which a browser would send to this host's other ports too.
"""

import hmac

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
OWN_HOSTS = [LOOPBACK, "localhost"]  # with any port, since a tunnel may have another
LARGEST_REQUEST = 4096
NO_SECRET = "open the whole address that hegemon serve printed, with the secret after the port"

PAGE_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
REPLAY_POLICY = (  # it is one file, with its script inside
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:; "
    "connect-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": PAGE_POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "strict-origin",  # no path; with no-referrer, a POST may name its Origin as null
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class OwnPageOnly:
    def __init__(self, app: ASGIApp, secret: str) -> None:
        self.app = app
        self.secret = secret

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        refusal = None if scope["type"] == "lifespan" else self._refusal(scope)
        answer = self.app if refusal is None else JSONResponse({"error": refusal}, 403)
        await answer(scope, receive, send_guarded)

    def _refusal(self, scope: Scope) -> str | None:
        given, _, route = scope["path"].removeprefix("/").partition("/")
        if not hmac.compare_digest(given.encode(), self.secret.encode()):
            return NO_SECRET
        return "only the play page itself may ask this" if _is_foreign(Headers(scope=scope), route) else None


def _is_foreign(headers: Headers, route: str) -> bool:
    """A link or an image sends no Origin, but the browser says where it came from. A link may lead to the page."""
    if any(origin != f"http://{headers['host']}" for origin in headers.getlist("origin")):
        return True
    return route != "" and headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
