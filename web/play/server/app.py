"""The server's routes. They are for the play page alone, and may change with it."""

import logging
import threading
from collections.abc import Callable
from functools import partial
from typing import Any

import pydantic
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.exceptions import HTTPException
from starlette.middleware import Middleware
from starlette.middleware.trustedhost import TrustedHostMiddleware
from starlette.requests import Request
from starlette.responses import HTMLResponse, JSONResponse, Response
from starlette.routing import Mount, Route

from ....arena.replays.replay import read_replay
from ....sim.errors import InputError
from ...templates import page
from ...viewer.export import as_html
from ..panels import panels, places
from .guard import LARGEST_REQUEST, OWN_HOSTS, REPLAY_POLICY, OwnPageOnly
from .orders import NewGame, Posted, give
from .served_game import ServedGame

FILES = {
    "/": ("play/page/play.html", "text/html"),
    "/hegemon.css": ("hegemon.css", "text/css"),
    "/play.css": ("play/page/play.css", "text/css"),
    "/map.js": ("map/page/map.js", "text/javascript"),
    "/play.js": ("play/page/play.js", "text/javascript"),
}
STALE = "The game has moved on since this page showed it, perhaps in another tab, so that order was not given."
# What a rival raised may tell what it has seen, so the cause goes to the terminal only.
FAILED = "That failed, and the game is as it was last saved. The terminal that runs hegemon serve says why."

LOG = logging.getLogger(__name__)


def make_app(game: ServedGame, secret: str) -> Starlette:
    lock = threading.Lock()

    def alone(answer: Callable[[ServedGame], Response]) -> Response:
        with lock:
            try:
                return answer(game)
            except InputError as refusal:
                raise HTTPException(400, str(refusal)) from None
            except HTTPException:
                raise
            except Exception:
                LOG.exception("hegemon: a request failed")
                raise HTTPException(500, FAILED) from None

    def reading(answer: Callable[..., Response]) -> Callable[[Request], Response]:
        return lambda request: alone(partial(answer, **request.path_params))

    def get_place(request: Request) -> Response:
        return alone(partial(_place, **request.path_params, unit=request.query_params.get("unit")))

    async def post_order(request: Request) -> Response:
        posted = await _posted(request)
        return await run_in_threadpool(alone, partial(_carry_out, posted=posted))

    routes = [
        *(Route(path, _file(*file)) for path, file in FILES.items()),
        Route("/api/tag", reading(_tag)),
        Route("/api/state", reading(_state)),
        Route("/api/subjects/{name}", reading(_subject)),
        Route("/api/places/{x}/{y}", get_place),
        Route("/api/orders", post_order, methods=["POST"]),
        Route("/api/position", reading(_position)),
        Route("/replay", reading(_replay)),
    ]
    return Starlette(
        routes=[Mount(f"/{secret}", routes=routes)],
        middleware=[Middleware(TrustedHostMiddleware, allowed_hosts=OWN_HOSTS), Middleware(OwnPageOnly, secret)],
        exception_handlers={HTTPException: _error},
        max_body_size=LARGEST_REQUEST,
    )


def _file(name: str, media_type: str) -> Callable[[Request], Response]:
    return lambda _: Response(page(name), media_type=media_type)


def _error(request: Request, error: Any) -> Response:
    return JSONResponse({"error": error.detail}, error.status_code, error.headers)


async def _posted(request: Request) -> Posted:
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "an order is sent as application/json")
    try:
        return Posted.model_validate_json(await request.body())
    except pydantic.ValidationError as failure:
        error = failure.errors()[0]
        raise HTTPException(400, f"{'.'.join(map(str, error['loc'])) or 'the request'}: {error['msg']}") from None


def _carry_out(game: ServedGame, posted: Posted) -> Response:
    if posted.tag != game.state["tag"]:
        raise HTTPException(409, STALE)
    if isinstance(posted.order, NewGame):
        game.begin_another()
    else:
        game.change(partial(give, posted.order))
    return _state(game)


def _tag(game: ServedGame) -> Response:
    return JSONResponse({"tag": game.state["tag"]})


def _state(game: ServedGame) -> Response:
    return JSONResponse(game.state)


def _subject(game: ServedGame, name: str) -> Response:
    return JSONResponse(panels.subject(game.seat, name) | {"tag": game.state["tag"]})


def _place(game: ServedGame, x: str, y: str, unit: str | None) -> Response:
    if not all(each.isdecimal() and len(each) < 10 for each in (x, y)):
        raise InputError("a place is two whole numbers, counted from 0")
    return JSONResponse(places.place(game.seat, (int(x), int(y)), unit) | {"tag": game.state["tag"]})


def _position(game: ServedGame) -> Response:
    return Response(game.save.position.read_bytes(), media_type="application/gzip")


def _replay(game: ServedGame) -> Response:
    if game.seat.outcome is None:
        raise HTTPException(409, "the replay shows what the fog hides, so it opens when the game is over")
    return HTMLResponse(as_html(read_replay(game.save.replay)), headers={"Content-Security-Policy": REPLAY_POLICY})
