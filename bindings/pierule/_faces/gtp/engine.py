"""A bot as a GTP engine: lines in, responses out, and no input or output of its own."""

import inspect
import math
import time
from collections.abc import Callable, Iterable
from pathlib import Path

from pierule import _core
from pierule._core import IllegalMoveError, InputError
from pierule._faces.gtp import handicap, loading, words
from pierule._faces.gtp.board import diagram
from pierule._faces.gtp.table import Table
from pierule._faces.gtp.timing import Timing
from pierule._play.bots.bot import Chooser, check_models, within
from pierule._play.bots.gtp import life, stones
from pierule._play.bots.gtp.protocol import Response, format_response, parse_command
from pierule._play.dialects import BoardDialect, sides
from pierule._play.game import Game, load
from pierule._play.state import RESIGN, State

_MOST_KOMI = 361


class Engine:
    """A command that fails changes nothing."""

    def __init__(self, game: Game, bot: Chooser, seed: int) -> None:
        self.running = True
        self._bot = bot
        self._seed = seed
        self._searches = 0
        self._table = Table(game)
        self._timing = Timing()
        self._komi = game.options.get("komi")
        self._commands: dict[str, Callable[..., str | None]] = {
            "protocol_version": lambda: "2",
            "name": lambda: "pierule",
            "version": lambda: _core.version,
            "known_command": lambda name: str(name in self._commands).lower(),
            "list_commands": lambda: "\n".join(self._commands),
            "quit": self._quit,
            "boardsize": self._boardsize,
            "rectangular_boardsize": self._boardsize,
            "clear_board": lambda: self._begin(Table(self._table.game)),
            "komi": self._set_komi,
            "param_game": self._param_game,
            "play": self._play,
            "genmove": lambda colour: self._genmove(colour, self._reg_genmove),
            "reg_genmove": self._reg_genmove,
            "undo": lambda: self._table.undo(),
            "showboard": self._showboard,
            "final_score": self._final_score,
            "time_settings": lambda *rest: self._time_settings("canadian", *rest),
            "kgs-time_settings": self._time_settings,
            "kata-time_settings": self._time_settings,
            "time_left": self._time_left,
            "cputime": lambda: f"{time.process_time():.3f}",
            "hexgui-analyze_commands": lambda: "string/Show Board/showboard",
        }
        if isinstance(self._table.dialect, BoardDialect):
            self._commands["loadsgf"] = self._loadsgf
        if stones.can_be_set_up(game):
            self._commands["gogui-setup"] = self._gogui_setup
        if stones.can_be_set_up(game) and self._table.dialect.lead(game.start()) is not None:
            self._commands |= {
                "fixed_handicap": lambda count: self._handicap(handicap.fixed, count),
                "place_free_handicap": lambda count: self._handicap(handicap.free, count),
                "set_free_handicap": self._set_free_handicap,
                "final_status_list": self._final_status_list,
                "kgs-genmove_cleanup": lambda colour: self._genmove(colour, self._cleaning_move),
            }

    def respond(self, line: str) -> str:
        """The whole response to a line; empty for one that holds no command."""
        command = parse_command(line)
        if command is None:
            return ""
        try:
            response = Response(True, self._obey(command.name, command.arguments) or "")
        except IllegalMoveError:
            response = Response(False, "illegal move")
        except InputError as error:
            response = Response(False, str(error))
        return format_response(command.id, response)

    def _obey(self, name: str, arguments: list[str]) -> str | None:
        if name not in self._commands:
            raise InputError("unknown command")
        try:
            inspect.signature(self._commands[name]).bind(*arguments)
        except TypeError:
            raise InputError("syntax error") from None
        return self._commands[name](*arguments)

    def _quit(self) -> None:
        self.running = False

    def _begin(self, table: Table) -> None:
        self._table = table
        self._timing.restart()

    def _boardsize(self, width: str, height: str | None = None) -> None:
        sides = [words.number(side) for side in (width, height or width)]
        game = self._table.game
        options: dict[str, object] = {"size": f"{sides[0]:g}"}
        options |= {side: None for side in ("width", "height") if side in game.options}
        if sides[0] != sides[1]:
            options |= {"width": f"{sides[0]:g}", "height": f"{sides[1]:g}"}
        try:
            game = load(game, **options)
            check_models([self._bot], [game])
        except InputError:
            raise InputError("unacceptable size") from None
        self._begin(Table(game))

    def _set_komi(self, word: str) -> None:
        """Any komi is taken, and the game gets the nearest one that has the same winners."""
        komi = words.number(word)
        if "komi" in self._table.game.options:
            half = komi if komi.is_integer() else math.floor(komi) + 0.5
            self._table.vary(komi=max(-_MOST_KOMI, min(half, _MOST_KOMI)))
            self._komi = komi

    def _param_game(self, name: str, value: str) -> None:
        if name != "allow_swap" or value not in ("0", "1"):
            raise InputError("syntax error")
        self._table.vary(swap=value == "1")

    def _loadsgf(self, name: str, number: str | None = None) -> None:
        before = None if number is None else words.count(number)
        try:
            table = loading.loaded(Path(name), self._table.game, before)
            check_models([self._bot], [table.game])
        except InputError as error:
            raise InputError(f"cannot load file\n{error}") from None
        self._table, self._komi = table, table.game.options.get("komi")

    def _handicap(self, placed: Callable[[int, int, int], list[str]], word: str) -> str:
        cells = placed(*sides(self._table.game), words.count(word))
        self._set_stones([(cell, 0) for cell in cells])
        return self._spelled(cells)

    def _set_free_handicap(self, *vertices: str) -> None:
        if len(vertices) < 2:
            raise InputError("bad vertex list")
        self._set_stones([(self._move(word), 0) for word in vertices])

    def _gogui_setup(self, *pairs: str) -> None:
        if len(pairs) % 2:
            raise InputError("syntax error")
        cells, colours = map(self._move, pairs[1::2]), map(words.colour, pairs[::2])
        self._set_stones([*zip(cells, colours, strict=True)])

    def _set_stones(self, placed: list[tuple[str, int]]) -> None:
        """They are no moves, so they cannot be undone."""
        if self._table.stones:
            raise InputError("board not empty")
        cells = {cell.name for cell in self._table.state._scene().cells}
        if len(cells & dict(placed).keys()) != len(placed):
            raise InputError("bad vertex list")
        try:
            self._table = Table(self._table.game, dict(placed))
        except InputError:
            raise InputError("bad vertex list") from None

    def _move(self, word: str) -> str:
        return self._table.dialect.move(word.encode(errors="replace").decode()) or ""

    def _spelled(self, cells: Iterable[str]) -> str:
        return " ".join(map(self._table.dialect.spelled, cells))

    def _play(self, word: str, vertex: str) -> None:
        colour, move, dialect = words.colour(word), self._move(vertex), self._table.dialect
        if move != RESIGN:
            self._table.play(colour, move)
        elif isinstance(dialect, BoardDialect) and dialect.resigns_by_move:
            self._table.stay()  # HexGui takes it back with `undo`.

    def _reg_genmove(self, word: str) -> str:
        colour = words.colour(word)
        if self._table.state.over:
            return "pass" if self._table.dialect.passes else RESIGN
        return self._table.dialect.spelled(self._chosen(colour))

    def _cleaning_move(self, word: str) -> str:
        """It passes only when no dead stone of the other colour can be attacked."""
        colour = words.colour(word)
        move = self._chosen(colour)
        if move == "pass" and colour in self._table.stones.values():
            state = self._table.view(colour)[0]
            others = {cell for cell, owner in state.board.items() if owner != colour}
            move = stones.attack(state, life.dead_stones(state) & others) or move
        return self._table.dialect.spelled(move)

    def _chosen(self, colour: int) -> str:
        state, meant = self._table.view(colour)
        if state.over:
            return "pass"
        player = within(self._bot, self._timing.allotted(colour, state))
        return meant(player.choose(state, _core.derive_seed(self._seed, self._searches)))

    def _genmove(self, colour: str, choose: Callable[[str], str]) -> str:
        began = time.monotonic()
        word = choose(colour)
        self._play(colour, word)
        self._searches += 1
        self._timing.spend(words.colour(colour), time.monotonic() - began)
        return word

    def _time_settings(self, system: str, *rest: str) -> None:
        self._timing = Timing(words.time_control(system, *rest))

    def _time_left(self, colour: str, seconds: str, count: str = "0") -> None:
        self._timing.hear(words.colour(colour), words.seconds(seconds), words.count(count))

    def _showboard(self) -> str:
        return "\n" + diagram(self._table.state, self._table.dialect, self._table.stones)

    def _final_status_list(self, status: str) -> str:
        if status not in life.STATUSES:
            raise InputError("syntax error")
        return "\n".join(map(self._spelled, life.chains_by_status(self._table.state)[status]))

    def _final_score(self) -> str:
        state = self._table.state
        if (points := self._table.dialect.lead(self._without_the_dead(state))) is not None:
            lead = points - float(self._komi or 0)
            return f"{'B' if lead > 0 else 'W'}+{abs(lead):g}" if lead else "0"
        if not state.over:
            raise InputError("cannot score")
        return {"1-0": "B+", "0-1": "W+"}.get(state.result, "0")

    def _without_the_dead(self, state: State) -> State:
        if "final_status_list" not in self._commands or state.capped:
            return state
        dead = life.dead_stones(state)
        alive = {cell: colour for cell, colour in state.board.items() if cell not in dead}
        return load(state.game, **stones.set_up(alive)).start()
