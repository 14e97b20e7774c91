import io
import pickle
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

from cellwright import maze
from cellwright.maze import Maze

WALLS = np.array([[block == "#" for block in row] for row in ["#####", "....#", "#.#..", "#####"]])


@pytest.mark.parametrize(
    "layout", [np.ascontiguousarray, np.asfortranarray, lambda it: it.astype(int).tolist()]
)
def test_arrays_go_by_y_and_points_by_x(layout):
    solution = maze.solve(layout(WALLS), start=(0, 1), goals=[(4, 2)])
    assert solution.length == 5
    assert solution.path.tolist() == [[0, 1], [1, 1], [2, 1], [3, 1], [3, 2], [4, 2]]
    assert np.argwhere(solution.filled.walls != WALLS).tolist() == [[2, 1]]
    assert np.array_equal(maze.solve(layout(WALLS)).path, solution.path)


def test_no_solution_is_an_answer():
    walls = WALLS.copy()
    walls[1, 2] = True
    solution = maze.solve(walls)
    assert (solution.solvable, solution.length, solution.path.shape) == (False, None, (0, 2))
    assert len(solution.walls_to_remove) == 1


FLAT = ["maz", "txt", "csv", "map", "plus", "npy", "png", "pbm", "gif", "svg", "pdf"]
MICROMOUSE = ["mouse", "bin", "num"]


@pytest.mark.filterwarnings("ignore::cellwright.CellwrightWarning")
@pytest.mark.parametrize("extension", FLAT + MICROMOUSE)
def test_every_file_is_the_command_line_s(command, extension):
    closed = extension in MICROMOUSE
    flags = f"--size 33x33 --algorithm prim --seed 4 {'--closed' if closed else ''}"
    command(f"maze generate {flags} -o theirs.{extension}")
    made = maze.generate((33, 33), "prim", seed=4, closed=closed)
    made.save(f"ours.{extension}")
    theirs = Path(f"theirs.{extension}").read_bytes()
    assert Path(f"ours.{extension}").read_bytes() == made.to_bytes(extension) == theirs
    if extension not in ["svg", "pdf"]:
        assert np.array_equal(Maze.open(f"ours.{extension}").walls, made.walls)


@pytest.mark.parametrize(("size", "extension"), [("131x21", "npy"), ("7x9x11", "npy")])
def test_solving_is_the_command_line_s(command, size, extension):
    name = f"maze.{extension}"
    command(f"maze generate --size {size} --seed 1 --braid 0.3 -o {name}")
    expected = command(f"maze solve {name} --path path.csv -o theirs.png --image-size 64x48")
    opened = Maze.open(name)
    assert np.array_equal(opened.walls, np.load(name))
    assert opened.info() == command(f"maze info {name}")
    for subject in [opened, np.load(name), pickle.loads(pickle.dumps(opened))]:
        solution = maze.solve(subject)
        assert solution.to_dict() | {"seconds": 0} == expected | {"seconds": 0}
        assert np.array_equal(solution.path, np.loadtxt("path.csv", delimiter=",", skiprows=1))
        assert solution.to_bytes("png", image_size=(64, 48)) == Path("theirs.png").read_bytes()


def test_a_book_is_the_command_line_s(command):
    expected = command("maze book --count 3 --seed 1 --title Rain --per-page 2 -o theirs.pdf")
    assert maze.book("ours.pdf", 3, seed=1, title="Rain", per_page=2) == expected
    assert Path("ours.pdf").read_bytes() == Path("theirs.pdf").read_bytes()


def test_things_show_as_pictures():
    made = maze.generate((41, 21), seed=1)
    plain, solved = (Image.open(io.BytesIO(it._repr_png_())) for it in [made, maze.solve(made)])
    assert plain.size == solved.size == (41 * 15, 21 * 15)
    assert len(solved.convert("RGB").getcolors()) > len(plain.convert("RGB").getcolors())


@pytest.mark.parametrize(
    ("kind", "words", "call"),
    [
        (ValueError, "the start 0,0 is in a wall", lambda: maze.solve(WALLS, start=(0, 0))),
        (ValueError, "outside the 5x4 maze", lambda: maze.solve(WALLS, goals=[(2, 4)])),
        (TypeError, "list of points", lambda: maze.solve(WALLS, goals=(4, 2))),
        (ValueError, "is 255", lambda: maze.solve(WALLS * 255)),
        (ValueError, "1 axes", lambda: maze.solve([0, 1])),
        (ValueError, "0x3", lambda: maze.solve(np.zeros((3, 0)))),
        (ValueError, "iterations", lambda: maze.solve(WALLS, iterations=1, prune_loops=True)),
        (ValueError, "spiral", lambda: maze.generate(9, "spiral")),
    ],
)
def test_bad_arguments_are_named(kind, words, call):
    with pytest.raises(kind, match=words):
        call()
