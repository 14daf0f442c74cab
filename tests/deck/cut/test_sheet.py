"""`deck sheet`: printed, drawn on, and photographed askew."""

import cv2
import numpy as np
import pypdfium2
import pytest
from PIL import Image, ImageDraw

from host_tools.deck.cut import halving, sheet
from host_tools.deck.read.artwork import Artwork

ASKEW = np.float32([(150, 60), (690, 120), (730, 960), (40, 900)])


@pytest.mark.parametrize(("paper", "side", "turn"), [("a4", -1, 0), ("letter", 1, 90), ("a4", -1, 180)])
def test_a_photo_of_the_sheet_gives_the_cut_exactly_and_leaves_out_the_name(
    halfseek, tmp_path, paper, side, turn
):
    assert halfseek("deck", "sheet", "--out", tmp_path / "sheet.pdf", "--paper", paper)[0] == 0
    (pdf_page,) = pypdfium2.PdfDocument(tmp_path / "sheet.pdf")
    assert "half of something against this line" in pdf_page.get_textpage().get_text_range()
    page = pdf_page.render(1.5).to_pil().convert("RGB")
    x, y = page.width // 2, page.height // 2
    pen = ImageDraw.Draw(page)
    # A triangle 400 long and 200 deep, which strays over the line; and a name in the box.
    pen.polygon([(x - 9 * side, y - 209), (x + 200 * side, y + 200), (x - 9 * side, y + 200)], "#2050c0")
    pen.text((x - 150, y + 455), "ANNA", "#e02020", font_size=50, stroke_width=2)
    corners = np.float32([(0, 0), (page.width, 0), page.size, (0, page.height)])
    photo = cv2.warpPerspective(
        np.asarray(page), cv2.getPerspectiveTransform(corners, ASKEW), (768, 1024), borderValue=(120, 80, 50)
    )
    photo = photo * np.linspace(0.6, 0.9, 768)[:, None] + np.random.default_rng(1).normal(0, 3, photo.shape)
    picture = Image.fromarray(photo.clip(0, 255).astype(np.uint8)).rotate(turn, expand=True).convert("RGBA")

    result = halving.halve(halving.prepare(Artwork(picture)))
    half = np.asarray(result.half.image).astype(int)
    shown = half[..., 3] > 128
    assert (result.cut.keep, result.warning) == ("left" if side < 0 else "right", "")
    assert half.shape[1] / half.shape[0] == pytest.approx(0.5, abs=0.03)
    assert shown.mean() == pytest.approx(0.5, abs=0.04)
    assert shown[-20].mean() > 0.9 > shown[20].mean(), "it stands on its base"
    assert (half[shown][:, 2] > half[shown][:, 0] + 30).mean() > 0.99, "only the child's blue"


def test_plain_paper_is_not_a_sheet():
    assert sheet.field(Image.new("RGBA", (200, 200), "white")) is None
