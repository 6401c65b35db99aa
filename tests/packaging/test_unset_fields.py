"""An object of the engine that lacks a field raises, compiled or not, and never ends the interpreter."""

import subprocess
import sys

import pytest

from hegemon.sim import COMPILED
from hegemon.sim.game import Game
from hegemon.sim.map.grid import Grid

# Every method and property of every class, on an object that `__new__` made. The last line printed names what crashed.
CALL_EACH = """
import contextlib, importlib
from hegemon.sim import build

for path in build.engine_sources():
    module = importlib.import_module(".".join(("hegemon", *path.relative_to(build.ROOT).with_suffix("").parts)))
    for kind in list(vars(module).values()):
        if isinstance(kind, type) and kind.__module__ == module.__name__:
            for name in sorted(set(dir(kind)) - {"__internal_mypyc_setup"}):  # mypyc's own, which trusts its caller
                print(kind.__name__, name, flush=True)
                for count in range(4):
                    with contextlib.suppress(Exception):
                        getattr(kind.__new__(kind), name)(*[0] * count)
"""


def test_no_method_of_an_unfilled_object_ends_the_interpreter():
    done = subprocess.run([sys.executable, "-c", CALL_EACH], capture_output=True, text=True)
    tried = done.stdout.splitlines()
    assert done.returncode == 0, (tried[-1:], done.stderr)
    assert "Game mover" in tried


def test_an_unset_object_and_an_unset_number_both_raise():
    with pytest.raises(AttributeError, match="players"):
        Game.__new__(Game).mover()
    lacking = Grid.__new__(Grid)
    lacking.xs, lacking.wrap = Grid(4, 3, True).xs, True
    with pytest.raises(AttributeError, match="width"):
        lacking.eastward(0, 1)


@pytest.mark.skipif(not COMPILED, reason="Python's own objects allow both, and raise when the field is read")
@pytest.mark.parametrize("field", ["strides", "width"])
def test_a_field_can_be_neither_deleted_nor_left_out_of_a_pickle(field):
    grid = Grid(4, 3, False)
    with pytest.raises(AttributeError, match="cannot be deleted"):
        delattr(grid, field)
    state = grid.__getstate__()
    del state[field]
    with pytest.raises(AttributeError, match=field):
        twin = Grid.__new__(Grid)
        twin.__setstate__(state)
        getattr(twin, field)
