"""The routes."""

import threading
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from pathlib import Path

from fastapi import APIRouter, FastAPI, HTTPException, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.staticfiles import StaticFiles

from pierule import _core, _records
from pierule._faces.serve import views, workbench
from pierule._faces.serve.guard import Guard, refusal
from pierule._faces.serve.own import Games
from pierule._faces.serve.requests import (
    MOST_MOVES,
    Choice,
    Named,
    Pasted,
    Position,
    Search,
    plain,
)
from pierule._faces.serve.served import Served
from pierule._faces.serve.trained import Trained
from pierule._faces.serve.views import View
from pierule._play import rules_file, variant_file
from pierule._play.bots.bot import Bot
from pierule._play.game import Game, is_code
from pierule._play.state import State
from pierule._records.files import decoded
from pierule._records.game_format import spec_in_python

MOST_SEARCHES = 4

_api = APIRouter(prefix="/api")
_searches = threading.BoundedSemaphore(MOST_SEARCHES)


def application(
    host: str, *, shared: bool = False, trained: Trained | None = None, own: Game | None = None
) -> FastAPI:
    app = FastAPI(openapi_url=None, lifespan=_lifespan)
    app.state.served = Served(Games(own), trained)
    app.middleware("http")(Guard(host, shared=shared))
    app.exception_handler(_core.InputError)(_bad_input)
    app.exception_handler(RequestValidationError)(_bad_request)
    app.exception_handler(Exception)(_failure)
    app.include_router(_api)
    app.include_router(workbench.api)
    app.mount("/", StaticFiles(directory=Path(__file__).with_name("static"), html=True))
    return app


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[None]:
    try:
        yield
    finally:
        app.state.served.studies.close()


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


def _games(request: Request) -> Games:
    return Served.of(request).games


def _of_game(game: Game, request: Request) -> View:
    served = Served.of(request)
    return views.of_game(game, served.games) | {"trained": served.model_for(game) is not None}


def _searcher(search: Search, state: State, request: Request) -> Bot:
    served = Served.of(request)
    if search.bot != "trained":
        return search.searcher()
    # The command line's model says itself why it does not fit.
    given = served.trained.model if served.trained else None
    return search.searcher(served.model_for(state.game) or given)


@_api.get("/model")
def model(request: Request) -> View:
    """The game to open on: the server's own, or else that of its model."""
    trained, games = Served.of(request).trained, _games(request)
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
        state = search.state(_games(request))
        return {"move": _searcher(search, state, request).choose(state)}


@_api.post("/analysis")
def analysis(search: Search, request: Request) -> View:
    with _searching():
        state = search.state(_games(request))
        return views.of_analysis(state, _searcher(search, state, request).analyse(state))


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


@_api.post("/line")
def line(given: Position, request: Request) -> View:
    """The game and the moves of an address."""
    state = given.state(_games(request))
    return {"game": _of_game(state.game, request), "history": views.of_history(state), "tags": {}}


@_api.post("/variant")
def variant(named: Named, request: Request) -> View:
    if is_code(game := named.game(_games(request))):
        raise _core.InputError("rules in Python are kept in their own file")
    base, options = _core.parse_spec(str(game))
    file = variant_file.Variant(base, options, game._title, game._description)
    return {"text": variant_file.text_of(file)}


@_api.post("/write")
def write(given: Position, request: Request) -> View:
    return {"text": _records.record_text(given.state(_games(request)))}


@_api.post("/decode")
async def decode(request: Request) -> View:
    """The text of an uploaded file, whatever its encoding."""
    return {"text": decoded(await request.body())}
