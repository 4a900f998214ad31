from itertools import product

import pytest

from hanoi_service.core.puzzle import CLASSIC
from hanoi_service.core.rules import ANY_DISK, ANY_PEG, Board, cut_off, legal_moves, named_rules
from tests import oracles
from tests.letters import letters, position, puzzle, rules


@pytest.mark.parametrize(
    ("pegs", "allowed"), [(3, None), (3, "AB,BC,CA"), (4, None), (4, "AB,BA,BC,CD,DB")]
)
def test_the_board_makes_the_legal_moves_and_no_others(pegs, allowed):
    for start in oracles.all_positions(3, pegs):
        posed = puzzle(start, start, pegs, allowed)
        legal = list(oracles.legal_moves(start, pegs, allowed))
        assert [(disk, *letters(arc)) for disk, *arc in legal_moves(posed)] == legal
        for disk, *arc in product((1, 2, 3), range(pegs), range(pegs)):
            board, move = Board(posed), (disk, *letters(arc))
            played, foul = board.play([(disk, *arc)])
            assert (played, foul is None) == (move in legal, move in legal)
            assert letters(board.position) == (oracles.play(start, move) if played else start)


@pytest.mark.parametrize(
    ("move", "foul"),
    [
        ((9, 0, 3), "unknown-peg"),
        ((1, -1, 1), "unknown-peg"),
        ((ANY_DISK, ANY_PEG, 1), "unknown-peg"),
        ((4, 0, 0), "unknown-disk"),
        ((4, ANY_PEG, 0), "unknown-disk"),
        ((0, ANY_PEG, 1), "unknown-disk"),
        ((-1, ANY_PEG, 1), "unknown-disk"),
        ((1, 2, 2), "same-peg"),
        ((1, ANY_PEG, 1), "same-peg"),
        ((ANY_DISK, 2, 1), "forbidden-move"),
        ((2, ANY_PEG, 2), "forbidden-move"),
        ((ANY_DISK, 2, 0), "empty-peg"),
        ((3, ANY_PEG, 1), "not-on-top"),
        ((ANY_DISK, 0, 1), "larger-on-smaller"),
    ],
)
def test_an_illegal_move_gets_its_first_foul_and_play_can_go_on(move, foul):
    board, moves = Board(puzzle("BAA", "CCC", 3, "AB,BC,CA")), iter([move, (1, ANY_PEG, 2)])
    assert board.play(moves) == (0, foul)
    assert board.play(moves) == (1, None)
    assert board.position == position("CAA")


def test_named_rules():
    assert named_rules(4) == {
        "classic": CLASSIC,
        "cyclic": rules("AB,BC,CD,DA", 4),
        "adjacent": rules("AB,BA,BC,CB,CD,DC", 4),
    }


def test_eighteen_sets_of_moves_connect_three_pegs():
    assert len(oracles.CONNECTED) == 18
    for allowed, connected in oracles.sets_of_moves():
        pegs = cut_off(rules(allowed), 3)
        assert (pegs is None) == connected
        if pegs:
            source, target = letters(pegs)
            assert source not in oracles.distances_to(target, 3, allowed)
