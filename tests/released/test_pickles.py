"""The pickles were written by the releases that they are named for."""

import io
import json
import pickle
from http import HTTPStatus

import pytest

import hanoi_service as hanoi
from tests.released.record_pickles import FOLDER, GAMES, said_by, values


def loaded(name):
    with (FOLDER / name).open("rb") as file:
        return hanoi.unpickle(file)


@pytest.mark.parametrize("name", sorted(file.name for file in FOLDER.glob("*.pickle")))
def test_a_released_pickle_says_what_it_said(name):
    said = (FOLDER / f"{name[:5]}.json").read_text()
    then = json.loads(said.replace("Unprocessable Entity", HTTPStatus(422).phrase))  # Python's word
    old = loaded(name)
    for kept in (old, pickle.loads(pickle.dumps(old))):
        assert {kind: list(map(said_by, kept[kind])) for kind in kept} == {k: then[k] for k in kept}
        assert {type(verdict) for verdict in kept["verdicts"]} == {hanoi.Verdict}


def test_a_released_game_plays_on_and_undoes_as_a_new_one_does():
    for old, new in zip(loaded("3.0.0.pickle")["games"], values()["games"], strict=True):
        assert type(old) is hanoi.Game
        for action in ("1 3", "2 3", "A B"):
            assert new.done or old.step(action) == new.step(action)
        while new.turns:
            assert old.verdict() == new.verdict() and old.undo() == new.undo()


class OnlyPublic(pickle.Unpickler):
    def find_class(self, module, name):
        assert module == "builtins" or (module == "hanoi_service" and name in hanoi.__all__)
        return super().find_class(module, name)


def test_a_pickle_names_only_public_types_and_holds_no_action():
    kept, solution = values(), hanoi.solve(pos="CBBAA", pegs=4)
    others = [hanoi.hint(disks=3), solution, solution[2::2]]
    pickled = pickle.dumps((kept, others))
    again, same = OnlyPublic(io.BytesIO(pickled)).load()
    assert same == others and list(same[2]) == list(solution)[2::2]
    assert all(list(map(said_by, again[kind])) == list(map(said_by, kept[kind])) for kind in kept)
    assert GAMES[0][1][0].encode() not in pickled
