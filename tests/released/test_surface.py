"""The public surface may grow, and never shrink."""

from pathlib import Path

from tests.released.surface import list_surface


def test_nothing_that_was_released_is_gone():
    released = Path(__file__).with_name("surface.txt").read_text("utf-8").splitlines()
    assert len(released) > 400 and sorted(set(released) - set(list_surface())) == []
