"""Keeping other sites out. Any page in the person's browser can send requests to the loopback address."""

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

LOOPBACK = "127.0.0.1"
OWN_HOSTS = [LOOPBACK, "localhost"]  # with any port, since a tunnel may have another
LARGEST_REQUEST = 4096

PAGE_POLICY = "default-src 'self'; img-src 'self' data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
REPLAY_POLICY = (  # it is one file, with its script inside
    "default-src 'none'; script-src 'unsafe-inline'; style-src 'unsafe-inline'; img-src data: blob:; "
    "connect-src data:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
)
HEADERS = {
    "Content-Security-Policy": PAGE_POLICY,
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
    "Cache-Control": "no-store",
}


class OwnPageOnly:
    def __init__(self, app: ASGIApp) -> None:
        self.app = app

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                for name, value in HEADERS.items():
                    headers.setdefault(name, value)
            await send(message)

        if scope["type"] == "http" and _is_foreign(Headers(scope=scope), scope["path"]):
            await JSONResponse({"error": "only the play page itself may ask this"}, 403)(scope, receive, send_guarded)
        else:
            await self.app(scope, receive, send_guarded)


def _is_foreign(headers: Headers, path: str) -> bool:
    """A link or an image sends no Origin, but the browser says where it came from. A link may lead to the page."""
    if any(origin != f"http://{headers['host']}" for origin in headers.getlist("origin")):
        return True
    return path != "/" and headers.get("sec-fetch-site", "none") not in ("none", "same-origin")
