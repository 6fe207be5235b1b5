#!/usr/bin/env python3
"""Checks napkin's Dots and Boxes against OpenSpiel's, an independent implementation.

Usage: pip install open_spiel; python3 scripts/check_rules.py target/release/napkin

Random games are played by OpenSpiel alone, and their endgames solved by plain minimax over its
states. napkin must accept each game and agree on the value of every move.
"""

import argparse
import importlib
import json
import random
import subprocess
import sys
from dataclasses import dataclass
from typing import Any

SIZES_IN_DOTS = [(2, 2), (2, 5), (5, 2), (3, 3), (3, 4), (4, 3), (4, 5), (6, 6), (7, 9), (10, 9)]
MOST_FREE_LINES = 9

# OpenSpiel ships no type information.
State = Any


@dataclass
class Board:
    rows: int
    columns: int

    def start(self) -> State:
        """OpenSpiel counts boxes, not dots. With `utility_margin` a game returns the margin."""
        settings = {"num_rows": self.rows - 1, "num_cols": self.columns - 1, "utility_margin": True}
        game = importlib.import_module("pyspiel").load_game("dots_and_boxes", settings)
        return game.new_initial_state()

    def position(self, state: State) -> str:
        """The moves so far, in OpenSpiel's own numbers."""
        return f"dots {self.rows}x{self.columns} --moves {' '.join(map(str, state.history()))}"


def lead_of(state: State) -> int:
    """The first player's boxes minus the second's. They are the only digits in OpenSpiel's picture."""
    return str(state).count("1") - str(state).count("2")


def final_margin(state: State, seen: dict[str, int]) -> int:
    """The first player's boxes minus the second's, at the end of best play."""
    if state.is_terminal():
        return int(state.returns()[0])
    key = f"{state.current_player()}{state}"
    if key not in seen:
        best = max if state.current_player() == 0 else min
        seen[key] = best(final_margin(state.child(action), seen) for action in state.legal_actions())
    return seen[key]


def endgame(board: Board, rng: random.Random) -> tuple[str, dict[str, int]]:
    """A position, and what each of its moves is worth to the mover from there on."""
    state, free = board.start(), rng.randint(1, MOST_FREE_LINES)
    while len(state.legal_actions()) > free:
        state.apply_action(rng.choice(state.legal_actions()))
    lead, sign = lead_of(state), 1 - 2 * state.current_player()
    seen: dict[str, int] = {}
    return board.position(state), {
        str(action): sign * (final_margin(state.child(action), seen) - lead) for action in state.legal_actions()
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("napkin", help="the napkin command to check")
    parser.add_argument("--games", type=int, default=30, help="for each of ten sizes")
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()

    rng = random.Random(options.seed)
    cases = [endgame(Board(*size), rng) for size in SIZES_IN_DOTS for _ in range(options.games)]
    command = [options.napkin, "solve", "--batch", "-", "--notation", "openspiel", "--all-moves", "--json"]
    batch = "\n".join(position for position, _ in cases)
    answers = subprocess.run(command, input=batch, stdout=subprocess.PIPE, text=True, check=False).stdout
    agreed = 0
    for (position, expected), answer in zip(cases, map(json.loads, answers.splitlines()), strict=True):
        if answer.get("moves") == expected:
            agreed += 1
        else:
            print(f"{position}: OpenSpiel gives {expected}, napkin {answer}")
    print(f"{agreed} of {len(cases)} positions agree, move by move")
    return int(agreed != len(cases))


if __name__ == "__main__":
    sys.exit(main())
