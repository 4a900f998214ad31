"""What the pictures show, in each format."""

import subprocess
import sys
from io import BytesIO
from itertools import pairwise

import gymnasium
import numpy as np
import pytest
from PIL import Image, ImageColor

import hanoi_service as hanoi
from hanoi_service import yielding
from hanoi_service.pictures.shapes import ACCENT, INK
from tests.pictures.seeing import SVG, cards, images, middle_of, parsed, stacks_in, words

PUZZLES = [
    {"disks": 1},
    {"disks": 3},
    {"pos": "CBBAA", "goal": "ABCAB", "rules": "cyclic"},
    {"disks": 8, "pegs": 8},
    {"disks": 32},
    {"disks": 32, "pegs": 26},
]


def piled(position, pegs):
    disks = range(len(position), 0, -1)
    return {
        peg: [d for d in disks if position[d - 1] == peg] for peg in map(chr, range(65, 65 + pegs))
    }


@pytest.mark.parametrize("puzzle", [*PUZZLES, {"disks": 0}], ids=str)
def test_a_picture_shows_each_disk_on_its_peg(puzzle):
    solution = hanoi.solve(**puzzle)
    for after in (0, solution.count // 3, solution.count):
        board = parsed(solution.picture(after).to_bytes("svg"))
        assert stacks_in(board) == piled(solution.position(after), solution.puzzle.pegs)


@pytest.mark.parametrize("pegs", [3, 26])
def test_a_larger_disk_is_wider_and_has_its_own_colour(pegs):
    board = parsed(hanoi.solve(disks=32, pegs=pegs).picture().to_bytes("svg"))
    disks = board.findall(f"{SVG}rect")[-32:]
    assert all(float(a.get("width")) > float(b.get("width")) for a, b in pairwise(disks))
    assert len({disk.get("fill") for disk in disks}) == 32


@pytest.mark.parametrize("puzzle", PUZZLES, ids=str)
@pytest.mark.parametrize("part", [slice(20), slice(-4, None), slice(9, 0, -4)], ids=str)
def test_each_frame_says_its_move_and_marks_its_disk(puzzle, part):
    solution = hanoi.solve(**puzzle)
    moves, frames = list(solution[part]), cards(solution[part].frames().to_bytes("svg"))
    if not part.step or not moves:
        before = solution.position(moves[0].move - 1 if moves else 0)
        assert stacks_in(frames.pop(0)) == piled(before, solution.puzzle.pegs)
    for (number, disk, source, target), frame in zip(moves, frames, strict=True):
        assert words(frame)[0] == f"{number:,}. Move disk {disk} from {source} to {target}"
        assert stacks_in(frame) == piled(solution.position(number), solution.puzzle.pegs)
        texts = {text.text: text for text in frame.iter(f"{SVG}text")}
        (outline,) = frame.findall(f"{SVG}rect[@fill='{INK}']")
        label = float(texts[str(disk)].get("x")), float(texts[str(disk)].get("y"))
        assert middle_of(outline) == pytest.approx(label, abs=7)
        points = frame.find(f"{SVG}polygon").get("points").split()
        tail, tip = (float(points[at].split(",")[0]) for at in (0, len(points) // 2))
        assert (tail, tip) == pytest.approx(
            [float(texts[p].get("x")) for p in (source, target)], abs=2
        )


@pytest.mark.parametrize("puzzle", PUZZLES, ids=str)
def test_a_png_has_the_disks_where_the_svg_has_them(puzzle):
    solution = hanoi.solve(**puzzle)
    picture = solution.picture(solution.count // 3)
    board, (image,) = parsed(picture.to_bytes("svg")), images(picture.to_bytes("png"))
    scale = image.width / int(board.get("width"))
    for disk in board.findall(f"{SVG}rect")[-solution.puzzle.disks :]:
        x, y = middle_of(disk)
        beside_number = (float(disk.get("x")) + 3) * scale, y * scale
        assert image.getpixel(beside_number) == ImageColor.getrgb(disk.get("fill"))
        number = image.crop([(x - 6) * scale, (y - 5) * scale, (x + 6) * scale, (y + 5) * scale])
        assert number.convert("L").getextrema()[0] < 100
    assert np.array_equal(picture.pixels(), np.array(image))


@pytest.mark.parametrize("puzzle", PUZZLES, ids=str)
def test_an_animation_leaves_nothing_of_one_frame_in_the_next(puzzle):
    """The first frame of a file is painted whole, and a slice with a step begins with a move."""
    solution = hanoi.solve(**puzzle)
    _, *frames = images(solution[:6].frames().to_bytes("gif"))
    assert len(frames) == solution[:6].count
    for index, frame in enumerate(frames):
        (alone,) = images(solution[index : index + 1 : 2].frames().to_bytes("gif"))
        assert frame.tobytes() == alone.tobytes()
        assert frame.getpixel((0, 0)) == (255, 255, 255)
        assert ImageColor.getrgb(ACCENT) in {colour for _, colour in frame.getcolors()}


def test_an_animation_loops_and_rests_at_both_ends():
    gif = Image.open(BytesIO(hanoi.solve(disks=2).frames().to_bytes("gif")))
    durations = []
    for frame in range(gif.n_frames):
        gif.seek(frame)
        durations.append(gif.info["duration"])
    assert (gif.info["loop"], durations) == (0, [2000, 1000, 1000, 2000])


@pytest.mark.parametrize("format", ["svg", "gif"])
def test_each_frame_gives_way_as_it_is_written(format, monkeypatch):
    frames, turns = hanoi.solve(disks=5).frames(), []
    monkeypatch.setattr(yielding, "_hook", lambda: turns.append(None))
    frames.to_bytes(format)
    assert len(turns) >= 32


def notes_by_page(frames):
    """The words of each page that stand outside its frames."""
    pages = parsed(frames.to_bytes("svg")).findall(f"{SVG}g")
    return [" ".join(text.text for text in page.findall(f"{SVG}text")) for page in pages]


@pytest.mark.parametrize(
    ("puzzle", "notes"),
    [
        ({"disks": 3}, "Goal: all disks on z."),
        ({"pos": "CAB", "to": "B"}, "Goal: all disks on y."),
        ({"pos": "AAA", "goal": "BBA"}, "from the bottom up: x: [3], y: [2, 1], z: []."),
        (
            {"disks": 4, "rules": "cyclic"},
            "on z. Only these moves are allowed: x to y, y to z, z to x.",
        ),
        ({"disks": 2, "rules": "AB,BC,CA,AC"}, "are allowed: x to y, x to z, y to z, z to x."),
    ],
    ids=str,
)
def test_every_page_of_a_handout_states_the_goal_and_any_other_rules(puzzle, notes):
    pages = notes_by_page(hanoi.solve(**puzzle).frames(peg_names="x,y,z"))
    assert pages and all(page.endswith(notes) for page in pages)


@pytest.mark.parametrize(
    ("part", "shown"), [(slice(6), 6), (slice(5, None), 2), (slice(0, 7, 2), 4)]
)
def test_a_handout_says_that_it_is_only_a_part(part, shown):
    (page,) = notes_by_page(hanoi.solve(disks=3)[part].frames())
    assert page.endswith(f"This is only a part of the solution: {shown} of 7 moves.")


def test_a_game_draws_its_position_with_its_names():
    game = hanoi.Game(disks=2, peg_names="left,middle,right")
    game.step("left -> middle")
    board = parsed(game.picture().to_bytes("svg"))
    assert stacks_in(board) == {"left": [2], "middle": [1], "right": []}


@pytest.mark.parametrize("disks", [3, 33])
def test_gymnasium_renders_frames_of_one_size(disks):
    env = gymnasium.make("hanoi_service.gym:Hanoi-v0", disks=disks, render_mode="rgb_array")
    env.reset()
    before = env.render()
    env.step(1)
    after = env.render()
    assert (after.shape, after.dtype, after.shape[2]) == (before.shape, np.uint8, 3)
    assert (before != after).any()


def test_saving_goes_by_the_files_name(tmp_path):
    solution = hanoi.solve(disks=3)
    for drawable, name, start in [
        (solution.picture(), "a.svg", b"<svg"),
        (solution.picture(), "b.PNG", b"\x89PNG"),
        (solution.frames(), "c.svg", b"<svg"),
        (solution.frames(), "d.gif", b"GIF89a"),
    ]:
        drawable.save(str(tmp_path / name))
        assert (tmp_path / name).read_bytes().startswith(start)
    for name in ("e.jpg", "f"):
        with pytest.raises(hanoi.InputError, match="svg or png"):
            solution.picture().save(tmp_path / name)
        assert not (tmp_path / name).exists()


@pytest.mark.parametrize(
    ("draw", "cure"),
    [
        (lambda: hanoi.solve(disks=33).picture(), "at most 32 disks"),
        (lambda: hanoi.solve(disks=3).picture(8), "from 0 to 7"),
        (lambda: hanoi.solve(disks=3).picture(-1), "from 0"),
        (lambda: hanoi.solve(disks=3).picture(peg_names="a,b,c,d"), "4 names for 3 pegs"),
        (lambda: hanoi.solve(disks=32).frames(), r"solution\[:256\]"),
    ],
)
def test_the_library_refuses_what_cannot_be_drawn(draw, cure):
    with pytest.raises(hanoi.InputError, match=cure):
        draw()


def test_pillow_is_loaded_only_for_pixels():
    program = """
import sys, hanoi_service as hanoi, hanoi_service.web.app, hanoi_service.cli.commands
solution = hanoi.solve(disks=3)
solution._repr_html_(), solution.picture().to_bytes("svg"), solution.frames().to_bytes("svg")
print("PIL" in sys.modules)
solution.picture().to_bytes("png")
print("PIL" in sys.modules)
"""
    assert subprocess.check_output([sys.executable, "-c", program]).split() == [b"False", b"True"]
