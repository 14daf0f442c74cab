import shutil

import pytest
from PIL import Image

from host_tools.deck.folder.deck_folder import DeckFolder
from tests.deck.photos import crayon, photograph

SMALL = (480, 360)


@pytest.fixture(scope="session")
def class_photos(tmp_path_factory):
    """Six drawings, as a teacher has them, among files that are no use."""
    folder = tmp_path_factory.mktemp("photos") / "рисунки"
    (folder / "Tuesday").mkdir(parents=True)
    photograph(crayon("face"), 1, table=True, size=SMALL).save(folder / "cat.JPG")
    photograph(crayon("leaning"), 2, size=SMALL).save(folder / "Tuesday" / "cat.heic", "JPEG")
    photograph(crayon("stick man"), 3, size=SMALL).save(folder / "Моя мама", "JPEG")
    first, second = (photograph(crayon(kind, "#30a040"), 4, size=SMALL) for kind in ("tree house", "dog"))
    first.save(folder / "scan.tiff", save_all=True, append_images=[second])
    crayon("tree").save(folder / "sun.png")
    (folder / "Thumbs.db").write_bytes(b"\0")
    (folder / "notes.txt").write_text("hello")
    (folder / "torn.jpg").write_bytes(b"\xff\xd8")
    photograph(Image.new("RGBA", (9, 9)), 3, size=SMALL).save(folder / "blank.jpg")
    return folder


@pytest.fixture(scope="session")
def made(class_photos, tmp_path_factory):
    """The deck of those drawings, and what `add` said. Tests that change it take `deck`."""
    folder = DeckFolder.create(tmp_path_factory.mktemp("class"))
    return folder, folder.add([class_photos], lambda *_: None)


@pytest.fixture
def deck(made, tmp_path):
    return DeckFolder(shutil.copytree(made[0].path, tmp_path / "class"))
