"""napkin as a bot and an oracle for OpenSpiel's `dots_and_boxes`. It needs `pip install open_spiel`.

Everything here speaks in OpenSpiel's actions, and the rest of `napkin_games` in napkin's lines. The two number the
vertical lines differently, so `line_of` and `action_of` convert.
"""

import functools
from typing import Any

import pyspiel

from ._boards import Dots
from ._engine import Engine

__all__ = ["Bot", "action_of", "action_values", "line_of", "position_of"]

# OpenSpiel ships no type information.
Game = Any
State = Any


def _size(game: Game) -> str:
    """OpenSpiel counts boxes, and napkin dots."""
    if not isinstance(game, pyspiel.Game) or game.get_type().short_name != "dots_and_boxes":
        raise ValueError(f"found {game!s:.40}, expected OpenSpiel's game dots_and_boxes")
    settings = game.get_parameters()
    return f"{settings['num_rows'] + 1}x{settings['num_cols'] + 1}"


@functools.cache
def _actions(size: str) -> list[int]:
    """The action for each line."""
    return [int(action) for action in Dots(size)._native.openspiel_actions()]


def _checked(number: int, actions: list[int]) -> int:
    if number not in range(len(actions)):
        raise ValueError(f"there is no line {number}; the board has {len(actions)}, numbered from 0")
    return int(number)


def action_of(game: Game, line: int) -> int:
    """OpenSpiel's action for one of napkin's lines."""
    actions = _actions(_size(game))
    return actions[_checked(line, actions)]


def line_of(game: Game, action: int) -> int:
    """napkin's line for one of OpenSpiel's actions."""
    actions = _actions(_size(game))
    return actions.index(_checked(action, actions))


def position_of(state: State) -> Dots:
    """The state's position, in which OpenSpiel's player 0 is A.

    In a state that was made from a string, the boxes that were closed then have no owner.
    """
    if not isinstance(state, pyspiel.State):
        raise ValueError(f"found {state!r:.40}, expected a state of OpenSpiel's dots_and_boxes")
    size, history = _size(state.get_game()), state.history()
    actions, free_at_first = _actions(size), {*history, *state.legal_actions()}
    # Reading the picture of the state would depend on how OpenSpiel draws it.
    board = Dots(size)
    for line, action in enumerate(actions):
        if action not in free_at_first:
            board.play(line)
    if len(free_at_first) < len(actions):
        lines, *boxes = str(board).split()[2:]
        board = Dots(" ".join([size, "A", lines, *(owners.replace("A", "?").replace("B", "?") for owners in boxes)]))
    for action in history:
        board.play(actions.index(action))
    return board


def action_values(state: State, engine: Engine | None = None) -> dict[int, int]:
    """The exact value of each legal action: the mover's boxes minus the opponent's, from here to the end."""
    board = position_of(state)
    actions, values = _actions(_size(state.get_game())), (engine or Engine()).solve(board, all_moves=True).moves
    return {actions[line]: value for line, value in values.items() if value is not None}


class Bot(pyspiel.Bot):  # type: ignore[misc]
    """Plays napkin's strongest move within `time` seconds or `nodes`, or within one second if neither is given."""

    def __init__(
        self, game: Game, *, time: float | None = None, nodes: int | None = None, engine: Engine | None = None
    ) -> None:
        super().__init__()
        _size(game)
        self._engine, self._time, self._nodes = engine or Engine(), time, nodes

    def step(self, state: State) -> int:
        """The action to play."""
        line = self._engine.choose(position_of(state), time=self._time, nodes=self._nodes)
        return action_of(state.get_game(), line)

    def restart(self) -> None:
        """Its proofs serve every game on the board, so it keeps them."""

    def restart_at(self, state: State) -> None:
        """It reads each position from the state, so it can start anywhere."""
