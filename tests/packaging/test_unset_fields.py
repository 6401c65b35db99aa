"""An object of the engine that lacks a field raises, compiled or not, and never ends the interpreter."""

import subprocess
import sys

import pytest

from hegemon.observations.encoders.canvas import Canvas
from hegemon.observations.policy_seat import PolicySeat
from hegemon.play.positions.schema import storable_classes
from hegemon.sim import COMPILED
from hegemon.sim.fields import State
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
    with pytest.raises(AttributeError, match="view"):
        PolicySeat.__new__(PolicySeat).is_asked()
    lacking = Canvas.__new__(Canvas)
    lacking.has_map = True
    with pytest.raises(AttributeError, match="width"):
        lacking.has_room_for(Grid(4, 3, True))


@pytest.mark.skipif(not COMPILED, reason="Python's own objects check every field as it is read")
def test_a_class_whose_fields_are_read_unchecked_has_no_empty_instance():
    with pytest.raises(TypeError, match="missing required argument"):
        Game.__new__(Game)


def test_every_class_of_a_position_has_a_stand_in():
    kinds = [kind for name, kind in storable_classes().items() if issubclass(kind, State) and name != "Chart"]
    assert len(kinds) > 30 and all(type(kind.stand_in()) is kind for kind in kinds)


@pytest.mark.skipif(not COMPILED, reason="Python's own objects allow both, and raise when the field is read")
@pytest.mark.parametrize("field", ["strides", "width"])
def test_a_field_can_be_neither_deleted_nor_left_out_of_a_pickle(field):
    grid = Grid(4, 3, False)
    with pytest.raises(AttributeError, match="cannot be deleted"):
        delattr(grid, field)
    state = grid.__getstate__()
    del state[field]
    with pytest.raises(AttributeError, match=field):
        Grid.stand_in().__setstate__(state)
