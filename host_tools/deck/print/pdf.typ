// The print-and-play pages: the rules, then the large cards, then the small ones.
#import "cards.typ": *

#set document(title: deck.name)
#set page(paper: deck.paper, margin: 18mm)
#set text(font: deck.fonts, size: 12pt, weight: 500, fill: ink, lang: deck.language)
#show heading: set text(size: 16pt, weight: 800)

// With backs, every sheet starts on a new leaf, so that no card is printed behind another.
#let new-leaf() = if deck.backs { pagebreak(weak: true, to: "odd") } else { pagebreak(weak: true) }

#let sheets(cards, draw, plan, colour) = {
  let (side, gutter) = (plan.side * 1mm, plan.gutter * 1mm)
  let extent(count) = count * (side + gutter) - gutter
  let (width, height) = (extent(plan.columns), extent(plan.rows))
  let cuts(count) = range(count).map(at => (at * (side + gutter), at * (side + gutter) + side)).flatten()
  let at(x, y, body) = place(top + left, dx: x, dy: y, body)
  let cell(number, body, bleed: 0mm) = at(
    calc.rem(number, plan.columns) * (side + gutter) - bleed,
    calc.quo(number, plan.columns) * (side + gutter) - bleed,
    body,
  )
  let mark(x, y, angle) = at(0mm, 0mm, line(start: (x, y), length: 4mm, angle: angle, stroke: 0.3pt))
  let sheet(body) = page(margin: 0mm, place(center + horizon, box(width: width, height: height, body)))
  for chunk in cards.chunks(plan.columns * plan.rows) {
    new-leaf()
    sheet({
      for (number, card) in chunk.enumerate() { cell(number, draw(card, side)) }
      for x in cuts(plan.columns) { mark(x, -1.5mm, -90deg) + mark(x, height + 1.5mm, 90deg) }
      for y in cuts(plan.rows) { mark(-1.5mm, y, 180deg) + mark(width + 1.5mm, y, 0deg) }
    })
    // Every place has a back, even an empty one: then it is right whichever edge the sheet turns on.
    if deck.backs {
      sheet(for number in range(plan.columns * plan.rows) {
        cell(number, back(side + gutter, colour), bleed: gutter / 2)
      })
    }
  }
}

#let steps = {
  let card = deck.cards.first()
  let pose = card.halves.at(deck.example)
  let item = deck.items.at(pose.item)
  let side = 50mm
  let pixel = side / 240
  let radius = 0.66 * pose.length * pixel
  let (angle, reach) = (pose.angle * 1deg, pose.length * item.depth / 3)
  let ringed = box(width: side, height: side, {
    large-card(card, side)
    place(
      top + left,
      dx: (pose.x + reach * calc.cos(angle)) * pixel - radius,
      dy: (pose.y + reach * calc.sin(angle)) * pixel - radius,
      circle(radius: radius, stroke: (paint: ink, thickness: 1.5pt, dash: "dashed")),
    )
  })
  let caption(number, body) = [#text(size: 14pt, weight: 900, fill: sky.darken(20%), str(number)) #h(1mm) #body]
  grid(
    columns: (50mm, 1fr, 44mm),
    column-gutter: 4mm,
    row-gutter: 4mm,
    align: (_, row) => center + if row == 0 { horizon } else { top },
    ringed, image(bytes(deck.mirror), width: 100%), small-card(item, 40mm),
    caption(1, words.find), caption(2, words.mirror), caption(3, words.take),
  )
}

#let section(body) = {
  let (title, ..points) = body.split("\n").filter(line => line.trim() != "")
  block(breakable: false, above: 7mm, heading(title) + list(spacing: 0.9em, ..points))
}

#text(size: 26pt, weight: 900, deck.name)

#words.idea
#v(4mm)
#steps
#v(4mm)
#section(words.ready)
#v(2mm)
#table(
  columns: deck.targets.len() + 1,
  stroke: 0.4pt + ink,
  inset: (x: 3mm, y: 2mm),
  words.sides, ..deck.targets.map(pair => str(pair.first())),
  words.target, ..deck.targets.map(pair => strong(str(pair.last()))),
)
#pagebreak(weak: true)
#for key in ("own", "shared", "teams") { section(words.at(key)) }

#sheets(deck.cards, large-card, deck.sizes.large, sky)
#sheets(deck.items, small-card, deck.sizes.small, sun)
#if deck.puzzles != none { new-leaf() + include "puzzles.typ" }
