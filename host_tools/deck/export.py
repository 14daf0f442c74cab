"""`deck export`: a pack as PNG and JSON, exactly as a device holds it."""

import json
from pathlib import Path

from host_tools.packing.deck_pack import PackedDeck


def export(deck: PackedDeck, size: int, out: Path) -> None:
    for folder in ("cards", "items"):
        (out / folder).mkdir(parents=True, exist_ok=True)
    for number in range(len(deck.item_names)):
        deck.item(number).save(out / "items" / f"{number:02}.png")
    cards = []
    for number, name in enumerate(deck.card_names):
        deck.card(number, size).save(out / "cards" / f"{number:02}.png")
        cards.append({"name": name, "halves": [vars(half) for half in deck.halves(number, size)]})
    items = [{"name": name} for name in deck.item_names]
    described = {"version": 1, "size": size, "items": items, "cards": cards}
    (out / "deck.json").write_text(json.dumps(described, ensure_ascii=False, indent=1) + "\n", "utf-8")
