"""napkin's Dots and Boxes against OpenSpiel's, an independent implementation."""

import random

import pytest

from napkin_games import Engine

pyspiel = pytest.importorskip("pyspiel")
from napkin_games.openspiel import Bot, action_of, action_values, line_of, position_of


def load(rows, columns):
    return pyspiel.load_game("dots_and_boxes", {"num_rows": rows, "num_cols": columns, "utility_margin": True})


def final_margin(state, seen):
    """Player 0's boxes minus player 1's, at the end of best play, by plain minimax."""
    if state.is_terminal():
        return int(state.returns()[0])
    key = f"{state.current_player()}{state}"
    if key not in seen:
        best = max if state.current_player() == 0 else min
        seen[key] = best(final_margin(state.child(action), seen) for action in state.legal_actions())
    return seen[key]


@pytest.mark.parametrize("boxes", [(1, 1), (1, 4), (4, 1), (2, 2), (2, 3), (3, 2), (3, 4), (5, 5), (6, 8), (9, 8)])
def test_every_action_has_the_value_of_minimax_over_openspiels_states(boxes):
    rng, engine = random.Random(1), Engine(1, 16)
    for _ in range(10):
        state, free, seen = load(*boxes).new_initial_state(), rng.randint(1, 8), {}
        while len(state.legal_actions()) > free:
            state.apply_action(rng.choice(state.legal_actions()))
        # The owners are the only digits in OpenSpiel's picture.
        lead, sign = str(state).count("1") - str(state).count("2"), 1 - 2 * state.current_player()
        expected = {action: sign * (final_margin(state.child(action), seen) - lead) for action in state.legal_actions()}
        assert action_values(state, engine) == expected
        board = position_of(state)
        assert (board.mover, board.scores[0] - board.scores[1]) == ("AB"[state.current_player()], sign * lead)


def test_a_state_from_a_string_has_its_lines_and_its_mover():
    game = load(2, 3)
    state = game.new_initial_state("10010000011000000")
    for action in (1, 4, 11, 2):
        state.apply_action(action)
        board = position_of(state)
        assert sorted(action_of(game, line) for line in board.moves()) == state.legal_actions()
        assert board.mover == "AB"[state.current_player()] and "?" in str(board)


def test_the_bot_wins_what_can_be_won_in_openspiels_own_loop():
    game = load(2, 3)
    for seed in range(5):
        bots = [pyspiel.make_uniform_random_bot(0, seed), Bot(game, nodes=100_000)]
        assert pyspiel.evaluate_bots(game.new_initial_state(), bots, seed)[1] > 0


def test_lines_and_actions_convert_both_ways_and_other_games_are_refused():
    game = load(2, 3)
    assert [line_of(game, action) for action in range(17)] == [*range(9), 9, 11, 13, 15, 10, 12, 14, 16]
    other = pyspiel.load_game("tic_tac_toe")
    for call in (lambda: Bot(other), lambda: position_of(other.new_initial_state()), lambda: action_of(game, -1)):
        with pytest.raises(ValueError, match="expected|no line"):
            call()
