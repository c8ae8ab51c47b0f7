"""The routes."""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from fastapi import APIRouter, FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

from pierule import _core, _records
from pierule._base import text_file
from pierule._faces.serve import views
from pierule._faces.serve.guard import Guard, refusal
from pierule._faces.serve.own import Games
from pierule._faces.serve.requests import (
    MOST_MOVES,
    Choice,
    Pasted,
    Position,
    Search,
    plain,
)
from pierule._faces.serve.trained import Trained
from pierule._faces.serve.views import View
from pierule._play import rules_file
from pierule._play.game import Game
from pierule._records.game_format import spec_in_python

MOST_SEARCHES = 4

_api = APIRouter(prefix="/api")
_searches = threading.BoundedSemaphore(MOST_SEARCHES)


def application(
    host: str, *, shared: bool = False, trained: Trained | None = None, own: Game | None = None
) -> FastAPI:
    app = FastAPI(openapi_url=None)
    app.state.trained, app.state.games = trained, Games(own)
    app.middleware("http")(Guard(host, shared=shared))
    app.exception_handler(_core.InputError)(_bad_input)
    app.exception_handler(RequestValidationError)(_bad_request)
    app.exception_handler(Exception)(_failure)
    app.include_router(_api)
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


def _bad_input(_: Request, error: _core.InputError) -> Response:
    return refusal(400, str(error))


def _failure(_: Request, error: Exception) -> Response:
    return refusal(500, rules_file.blame(error) or "the server failed; its terminal says why")


def _bad_request(_: Request, error: RequestValidationError) -> Response:
    first = error.errors()[0]
    field = ".".join(part for part in first["loc"][1:] if isinstance(part, str))
    return refusal(422, f"{field or 'the request'}: {first['msg']}")


@contextmanager
def _searching() -> Iterator[None]:
    if not _searches.acquire(blocking=False):
        raise HTTPException(429, f"{MOST_SEARCHES} searches are running already; try again soon")
    try:
        yield
    finally:
        _searches.release()


def _trained(request: Request) -> Trained | None:
    trained: Trained | None = request.app.state.trained
    return trained


def _games(request: Request) -> Games:
    games: Games = request.app.state.games
    return games


def _of_game(game: Game, request: Request) -> View:
    trained, games = _trained(request), _games(request)
    names = {"spec": games.spec_of(game), "entry": games.entry_of(game)}
    return views.of_game(game) | names | {"trained": trained is not None and trained.fits(game)}


@_api.get("/model")
def model(request: Request) -> View:
    """The game to open on: the server's own, or else that of its model."""
    trained, games = _trained(request), _games(request)
    game = games.own if trained is None else trained.game
    return {"game": None if game is None else games.spec_of(game)}


@_api.get("/games")
def games(request: Request) -> list[View]:
    return [{"name": name, "title": title} for name, title in _games(request).listed().items()]


@_api.post("/game")
def game(choice: Choice, request: Request) -> View:
    return _of_game(choice.game(_games(request)), request)


@_api.post("/position")
def position(given: Position, request: Request) -> View:
    return views.of_state(given.state(_games(request)))


@_api.post("/move")
def move(search: Search, request: Request) -> View:
    """The bot's move, or a throw if chance is to move."""
    with _searching():
        return {"move": search.searcher(_trained(request)).choose(search.state(_games(request)))}


@_api.post("/analysis")
def analysis(search: Search, request: Request) -> View:
    with _searching():
        state = search.state(_games(request))
        return views.of_analysis(state, search.searcher(_trained(request)).analyse(state))


@_api.post("/read")
def read(pasted: Pasted, request: Request) -> View:
    text, games = plain(pasted.text), _games(request)
    given = None if pasted.spec is None else games.named(plain(pasted.spec), [])
    if given is None and (spec := spec_in_python(text)) and games.is_own(spec):
        given = games.named(spec, [])
    record = _records.parse_record(text, given)
    if len(record.moves) > MOST_MOVES:
        raise _core.InputError(f"the record is too long (over {MOST_MOVES:,} moves)")
    state = record.state
    return {
        "game": _of_game(state.game, request),
        "history": views.of_history(state),
        "tags": record.tags,
    }


@_api.post("/write")
def write(given: Position, request: Request) -> View:
    return {"text": _records.record_text(given.state(_games(request)))}


@_api.post("/decode")
async def decode(request: Request) -> View:
    """The text of an uploaded file, whatever its encoding."""
    return {"text": text_file.decode(await request.body())}
