// The print-and-play pages. `pdf.py` writes deck.json and the items' files beside this one.
#let deck = json("deck.json")
#let rules = deck.rules
#let ink = rgb("#2b2140")
#let large = 90mm
#let small = 45mm

#set document(title: deck.name)
#set page(paper: deck.paper, margin: 18mm)
#set text(font: "Nunito", size: 10.5pt, weight: 500, fill: ink, lang: deck.language)
#show heading: set text(size: 13pt, weight: 800)

#let half(item, length) = image(item.file, width: length * item.depth, height: length, fit: "stretch")

// The halves overlap by a hair, or a viewer would show a line between them.
#let whole(item, side) = {
  let left = half(item, side / calc.max(1, 2 * item.depth))
  stack(dir: ltr, spacing: -0.25mm, left, scale(x: -100%, left))
}

#let large-card(card, side) = box(width: side, height: side, {
  let pixel = side / 240
  place(image(bytes(card.under), width: side))
  for pose in card.halves {
    let item = deck.items.at(pose.item)
    let length = pose.length * pixel
    let upright = scale(y: if pose.flip { -100% } else { 100% }, half(item, length))
    place(
      dx: pose.x * pixel - length * item.depth,
      dy: pose.y * pixel - length / 2,
      rotate((pose.angle - 180) * 1deg, origin: right + horizon, upright),
    )
  }
  place(image(bytes(card.over), width: side))
})

#let small-card(item) = box(width: small, height: small, {
  place(center + horizon, dy: -2.5mm, whole(item, 31mm))
  place(center + bottom, dy: -3mm, box(width: small - 4mm, text(size: 9pt, weight: 700, item.name)))
})

// Cards touch, so one cut serves two. The marks stay outside them.
#let sheets(cards, side, columns, rows) = for chunk in cards.chunks(columns * rows) {
  let rows = calc.ceil(chunk.len() / columns)
  let mark(x, y, angle) = place(line(start: (x, y), length: 5mm, angle: angle, stroke: 0.3pt))
  page(margin: 0mm, place(center + horizon, box(width: columns * side, height: rows * side, {
    set align(top + left)
    place(grid(columns: (side,) * columns, ..chunk))
    for column in range(columns + 1) {
      mark(column * side, -1.5mm, -90deg)
      mark(column * side, rows * side + 1.5mm, 90deg)
    }
    for row in range(rows + 1) {
      mark(-1.5mm, row * side, 180deg)
      mark(columns * side + 1.5mm, row * side, 0deg)
    }
  })))
}

#let example = deck.cards.first()
#grid(
  columns: (1fr, auto, auto),
  gutter: 5mm,
  align: horizon,
  [#text(size: 24pt, weight: 900, deck.name) #parbreak() #rules.idea],
  large-card(example, 42mm),
  whole(deck.items.at(example.halves.sorted(key: pose => pose.length).last().item), 24mm),
)
#for section in rules.sections {
  heading(section.title)
  list(..section.lines)
}
#v(2mm)
#table(
  columns: deck.targets.len() + 1,
  stroke: 0.4pt + ink,
  inset: (x: 3mm, y: 2mm),
  rules.sides, ..deck.targets.map(pair => str(pair.first())),
  rules.target, ..deck.targets.map(pair => strong(str(pair.last()))),
)

#sheets(deck.cards.map(card => large-card(card, large)), large, 2, 2)
#sheets(deck.items.map(small-card), small, 4, 5)
