import pytest

from tests.support.stage import Stage


@pytest.fixture
def switch_on():
    """Gives hands on a new handheld. Its screens are described but not painted, which is the slow part."""

    def switch_on(board="waveshare-1.3", **options):
        (player,) = stage.together([board], **options)
        player.app.scene.renderer.draw = lambda: None
        return player

    with Stage("waveshare-1.3", "en") as stage:
        yield switch_on
