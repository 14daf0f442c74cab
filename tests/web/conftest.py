import pytest

from host_tools.errors import UserError
from host_tools.web import serve, site
from tests.support.browser import serving
from tests.support.fingers import Fingers
from tests.support.tablet import Tablet

FOLDER = "/some/folder/"


@pytest.fixture(scope="session")
def files():
    try:
        return site.files(printable=False)
    except UserError as error:
        if "npm, which was not found" not in str(error):
            raise
        pytest.skip(str(error))


@pytest.fixture
def host(files):
    """A static host, with the site in a sub-folder. `files` may be changed, and `asked` has each path."""

    class Host:
        def __init__(self):
            self.files = dict(files)
            self.asked = []

        async def get(self, request):
            self.asked.append(request.match_info["path"])
            return serve.respond(self.files, request.match_info["path"])

    host = Host()
    with serving(lambda app: app.router.add_get(FOLDER + "{path:.*}", host.get)) as address:
        host.url = address.url(FOLDER)
        yield host


@pytest.fixture
def play(new_page, host):
    """Opens the game on a device, and gives the tablet and the fingers on it."""

    def open_game(device, url=None, **options):
        # Fewer pixels than the real thing has, which spares a machine that has no graphics card.
        tablet = Tablet(
            new_page(**device | {"device_scale_factor": 0.5} | options), url or host.url + "?seed=1"
        )
        return tablet, Fingers(tablet, tablet.run_ticks)

    return open_game
