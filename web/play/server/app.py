"""The server's routes. They are for the play page alone, and may change with it."""

import logging
import threading
from collections.abc import Awaitable, Callable
from functools import partial
from typing import Any, TypeVar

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
from ..panels import advances, panels, places
from .guard import LARGEST_REQUEST, OWN_HOSTS, REPLAY_POLICY, OwnPageOnly
from .lobby import Lobby
from .orders import Order
from .requests import Begin, NewGame, Posted, Resume, give
from .served_game import ServedGame

Sent = TypeVar("Sent", bound=Order)

FILES = {
    "/start": ("play/page/start.html", "text/html"),
    "/hegemon.css": ("hegemon.css", "text/css"),
    "/tree.css": ("map/page/tree.css", "text/css"),
    "/play.css": ("play/page/play.css", "text/css"),
    "/map.js": ("map/page/map.js", "text/javascript"),
    "/tree.js": ("map/page/tree.js", "text/javascript"),
    "/play.js": ("play/page/play.js", "text/javascript"),
    "/start.js": ("play/page/start.js", "text/javascript"),
}
NO_GAME = "No game is open. The start screen has the saved ones."
STALE = "The game has moved on since this page showed it, perhaps in another tab, so that order was not given."
# What a rival raised may tell what it has seen, so the cause goes to the terminal only.
FAILED = "That failed, and the game is as it was last saved. The terminal that runs hegemon serve says why."

LOG = logging.getLogger(__name__)


def make_app(lobby: Lobby, secret: str) -> Starlette:
    lock = threading.Lock()

    def alone(answer: Callable[[Lobby], Response]) -> Response:
        with lock:
            try:
                return answer(lobby)
            except InputError as refusal:
                raise HTTPException(400, str(refusal)) from None
            except HTTPException:
                raise
            except Exception:
                LOG.exception("hegemon: a request failed")
                raise HTTPException(500, FAILED) from None

    def reading(answer: Callable[..., Response]) -> Callable[[Request], Response]:
        return lambda request: alone(lambda lobby: answer(_game_in(lobby), **request.path_params))

    def writing(form: type[Sent], act: Callable[[Lobby, Sent], None]) -> Callable[[Request], Awaitable[Response]]:
        async def post(request: Request) -> Response:
            return await run_in_threadpool(alone, partial(_after, act, await _posted(form, request)))

        return post

    def get_place(request: Request) -> Response:
        return reading(partial(_place, unit=request.query_params.get("unit")))(request)

    def get_tag(request: Request) -> Response:
        """It does not wait for a slow turn, which the page would take for a lost server."""
        return JSONResponse({"is_busy": True}) if lock.locked() else alone(_tag)

    routes = [
        Route("/", lambda _: HTMLResponse(page(f"play/page/{'play' if lobby.game else 'start'}.html"))),
        *(Route(path, _file(*file)) for path, file in FILES.items()),
        Route("/api/catalogue", lambda _: alone(lambda lobby: JSONResponse(lobby.on_offer()))),
        Route("/api/begin", writing(Begin, Lobby.begin), methods=["POST"]),
        Route("/api/resume", writing(Resume, lambda lobby, wish: lobby.resume(wish.saved)), methods=["POST"]),
        Route("/api/tag", get_tag),
        Route("/api/state", reading(_state)),
        Route("/api/news", reading(_news)),
        Route("/api/advances", reading(_advances)),
        Route("/api/subjects/{name}", reading(_subject)),
        Route("/api/places/{x}/{y}", get_place),
        Route("/api/orders", writing(Posted, _carry_out), methods=["POST"]),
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


async def _posted(form: type[Sent], request: Request) -> Sent:
    if request.headers.get("content-type", "").partition(";")[0].strip().lower() != "application/json":
        raise HTTPException(415, "an order is sent as application/json")
    try:
        return form.model_validate_json(await request.body())
    except pydantic.ValidationError as failure:
        error = failure.errors()[0]
        raise HTTPException(400, f"{'.'.join(map(str, error['loc'])) or 'the request'}: {error['msg']}") from None


def _game_in(lobby: Lobby) -> ServedGame:
    if lobby.game is None:
        raise HTTPException(404, NO_GAME)
    return lobby.game


def _after(act: Callable[[Lobby, Sent], None], sent: Sent, lobby: Lobby) -> Response:
    act(lobby, sent)
    return _state(_game_in(lobby))


def _carry_out(lobby: Lobby, posted: Posted) -> None:
    game = _game_in(lobby)
    if posted.tag != game.state["tag"]:
        raise HTTPException(409, STALE)
    if isinstance(posted.order, NewGame):
        game.begin_another()
    else:
        game.change(partial(give, posted.order))


def _tag(lobby: Lobby) -> Response:
    return JSONResponse({"tag": lobby.game and lobby.game.state["tag"]})


def _state(game: ServedGame) -> Response:
    return JSONResponse(game.state)


def _tagged(game: ServedGame, answer: dict[str, Any]) -> Response:
    return JSONResponse(answer | {"tag": game.state["tag"]})


def _news(game: ServedGame) -> Response:
    return _tagged(game, game.journal.diaries[game.seat.view.seat].model_dump(include={"news"}))


def _advances(game: ServedGame) -> Response:
    return _tagged(game, advances.tree(game.seat))


def _subject(game: ServedGame, name: str) -> Response:
    return _tagged(game, panels.subject(game.seat, name, game.journal.style))


def _place(game: ServedGame, x: str, y: str, unit: str | None) -> Response:
    if not all(each.isdecimal() and len(each) < 10 for each in (x, y)):
        raise InputError("a place is two whole numbers, counted from 0")
    return _tagged(game, places.place(game.seat, (int(x), int(y)), unit))


def _position(game: ServedGame) -> Response:
    return Response(game.save.position.read_bytes(), media_type="application/gzip")


def _replay(game: ServedGame) -> Response:
    if game.seat.outcome is None:
        raise HTTPException(409, "the replay shows what the fog hides, so it opens when the game is over")
    replay = as_html(read_replay(game.save.replay), back=("./", "The game"))
    return HTMLResponse(replay, headers={"Content-Security-Policy": REPLAY_POLICY})
