import pytest

from drillyard_app.window.arena.camera import Camera
from drillyard_app.window.gui.rect import Rect


@pytest.fixture
def camera():
    camera = Camera()
    camera.show((800, 400), Rect(100, 50, 400, 400))
    return camera


def test_the_whole_arena_fits_with_y_up(camera):
    assert camera.to_window((0, 0)) == (100, 350)
    assert camera.to_window((800, 400)) == (500, 150)


def test_zoom_keeps_the_spot_under_the_pointer(camera):
    spot = camera.to_arena((420, 200))
    camera.zoom_at((420, 200), 3)
    assert camera.scale == 1.5
    assert camera.to_window(spot) == pytest.approx((420, 200))


def test_the_arena_cannot_be_dragged_out_of_sight(camera):
    camera.pan(1e6, 1e6)
    assert camera.to_window((0, 400)) == camera.frame.centre
