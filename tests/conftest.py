import pytest

from host_tools.errors import UserError
from host_tools.sim.runtimes.unix import find_micropython


@pytest.fixture(scope="session")
def micropython_program():
    """MicroPython's unix port. A test that needs it is skipped, with the reason, where it is missing."""
    try:
        return find_micropython()
    except UserError as error:
        pytest.skip(str(error))
