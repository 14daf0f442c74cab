import pytest

from host_tools.errors import UserError
from host_tools.sim.runtimes.unix import find_micropython
from tests.support.browser import browser, new_page  # noqa: F401  (fixtures)


@pytest.fixture(scope="session")
def micropython_program():
    """MicroPython's unix port. A test that needs it is skipped, with the reason, where it is missing."""
    try:
        return find_micropython()
    except UserError as error:
        pytest.skip(str(error))
