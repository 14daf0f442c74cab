import pytest

from tests.support.stage import Stage


@pytest.fixture
def stage():
    """Switches handhelds on, and gives a pair of hands for each."""
    with Stage("waveshare-1.3", "en") as stage:
        yield stage
