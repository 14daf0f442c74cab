"""`deck new`: a deck to edit, made from a folder of drawings and filled up with our own items."""

import shutil
import tempfile
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from host_tools.deck.arrange import item_choice, layout
from host_tools.deck.check import balance, previews, report
from host_tools.deck.compose import icon
from host_tools.deck.cut import halving
from host_tools.deck.model import Deck, Item, Picture
from host_tools.deck.read import artwork, picture_file, raster, source
from host_tools.errors import UserError
from host_tools.files import is_litter
from host_tools.packing import limits
from host_tools.paths import ART
from host_tools.progress import progress
from host_tools.toml_file import VERSION, fold, literal

_PROOF_PX = 120


@dataclass(frozen=True)
class _Drawing:
    path: Path
    whole: artwork.Artwork
    halving: halving.Halving

    @property
    def item(self) -> Item:
        return Item(source.name_of(self.path), self.halving.half.image, self.halving.half.vector)


def new(folder: Path, drawings_folder: Path | None) -> None:
    _require_empty(folder)
    drawings = _read_drawings(drawings_folder) if drawings_folder else []
    stock, _ = source.load(ART)
    cards = round(max(len(drawings), limits.ITEMS[0]) * limits.CARDS[-1] / limits.ITEMS[-1])
    templates = _templates(stock, cards if drawings else limits.CARDS[0])
    own = {fold(drawing.item.name) for drawing in drawings}
    spare = [
        item
        for item in dict.fromkeys([*item_choice.leading_items(templates), *stock.items])
        if item.name not in own
    ]
    fillers = spare[: max(0, limits.ITEMS[0] - len(drawings))]

    # The deck is made aside and moved in when it is whole, so a failure leaves nothing behind.
    with tempfile.TemporaryDirectory() as scratch:
        draft = Path(scratch)
        _write_items(draft, folder.resolve().name, drawings, fillers, stock)
        items = source.load(draft)[0].items
        for picture in progress(layout.lay_out(templates, items), "Laying out", len(templates)):
            (draft / "pictures" / picture.source.name).write_text(picture_file.write(picture), "utf-8")
        deck, _ = source.load(draft)
        (draft / "build").mkdir()
        previews.cards(deck.pictures).save(draft / "build" / "cards.png")
        if drawings:
            _draw_proofs(drawings, draft / "build" / "drawings.png")
        _require_empty(folder)
        folder.mkdir(parents=True, exist_ok=True)
        for made in draft.iterdir():
            shutil.move(made, folder / made.name)
    _tell(folder, drawings, fillers, deck)


def _require_empty(folder: Path) -> None:
    if folder.exists() and (not folder.is_dir() or not all(map(is_litter, folder.iterdir()))):
        raise UserError(f"{folder} already exists, and `deck new` never overwrites. Name a new folder.")


def _read_drawings(folder: Path) -> list[_Drawing]:
    if not folder.is_dir():
        raise UserError(f"{folder} is not a folder. Give --from a folder of pictures, one for each item.")
    mistakes: list[str] = []
    paths = list(source.files_by_name(folder, artwork.SUFFIXES, mistakes).values())
    for path in sorted(folder.iterdir()):
        if not is_litter(path) and (path.is_dir() or path.suffix.lower() not in artwork.SUFFIXES):
            print(f"Skipped {path}: it is not an SVG, PNG or JPEG file.")
    if not paths:
        raise UserError(f"{folder} has no pictures. Put at least one SVG, PNG or JPEG file in it.")
    if (extra := len(paths) - limits.ITEMS[-1]) > 0:
        raise UserError(
            f"{folder} has {len(paths)} pictures, and a deck holds {limits.ITEMS[-1]}. Take out {extra}."
        )
    drawings = []
    for path in progress(paths, "Cutting", len(paths)):
        try:
            whole = artwork.read(path)
            drawings.append(_Drawing(path, whole, halving.halve(whole)))
        except UserError as error:
            mistakes.append(f"{path}: {error}")
    if mistakes:
        raise UserError("\n".join(["No deck was made.", *mistakes]))
    return drawings


def _templates(stock: Deck, count: int) -> list[Picture]:
    """Our pictures, first those whose plain shapes say most: their subject survives other items."""

    def merit(picture: Picture) -> tuple[bool, int]:
        return len(picture.halves) >= balance.MEAN_HALVES, len(picture.under) + len(picture.over)

    return sorted(stock.pictures, key=merit, reverse=True)[:count]


def _write_items(
    draft: Path, name: str, drawings: Sequence[_Drawing], fillers: Sequence[Item], stock: Deck
) -> None:
    for part in ("items", "pictures", "text"):
        (draft / part).mkdir()
    (draft / "deck.toml").write_text(
        f"version = {VERSION}\nname = {literal(source.plain_name(name))}\n", "utf-8"
    )
    shutil.copyfile(ART / "palette.toml", draft / "palette.toml")
    for item in (drawing.item for drawing in drawings):
        if item.vector:
            (draft / "items" / f"{item.name}.svg").write_text(item.vector.document(*item.half.size), "utf-8")
        else:
            # A clear margin tells the reader that there is no background to remove.
            item.half.crop((-4, -4, item.half.width, item.half.height + 4)).save(
                draft / "items" / f"{item.name}.png"
            )
    for item in fillers:
        shutil.copyfile(ART / "items" / f"{item.name}.svg", draft / "items" / f"{item.name}.svg")
    for language, translations in stock.item_names.items():
        names = {drawing.item.name: drawing.item.name.replace("_", " ") for drawing in drawings}
        names |= {item.name: translations.get(item.name, item.name) for item in fillers}
        rows = "".join(f"{literal(key)} = {literal(value)}\n" for key, value in sorted(names.items()))
        (draft / "text" / f"{language}.toml").write_text(f"version = {VERSION}\n\n[items]\n{rows}", "utf-8")


def _draw_proofs(drawings: Sequence[_Drawing], path: Path) -> None:
    tiles = []
    for drawing in drawings:
        item = drawing.item
        tiles.append((item.name, raster.fitted(drawing.whole.image, _PROOF_PX)))
        tiles.append(("its half", raster.fitted(item.half, _PROOF_PX)))
        tiles.append((f"mirrored: {drawing.halving.likeness:.0%} alike", icon(item, _PROOF_PX)))
    previews.grid(tiles, 9, "#d6f0fb").save(path)


def _tell(folder: Path, drawings: Sequence[_Drawing], fillers: Sequence[Item], deck: Deck) -> None:
    for drawing in drawings:
        cut = drawing.halving
        steps = (
            [f"turned {abs(cut.tilt)} degrees"] * (abs(cut.tilt) > 1)
            + ["cut in half"]
            + ["outlined"] * cut.outlined
        )
        print(f"{drawing.item.name}: {', '.join(steps)}; its sides are {cut.likeness:.0%} alike")
    for drawing in drawings:
        if drawing.halving.likeness < halving.LOPSIDED_BELOW:
            print(
                f"Warning: {drawing.path} is too lopsided to survive a mirror, and will look like its left "
                "side twice. Draw it from the front, with both sides alike."
            )
    if fillers:
        print(f"Added {len(fillers)} stock items: {', '.join(sorted(item.name for item in fillers))}")
    for warning in report.warnings(deck):
        print(f"Warning: {warning}")
    print(
        f"Made {folder}: {len(deck.items)} items and {len(deck.pictures)} cards. "
        f"See them in {folder / 'build'}."
    )
    print("Next: `halfseek deck build DIR --out my.pack`, then `halfseek play --deck my.pack`.")
