// The deck's cards, for any page to use. `pdf.py` writes deck.json and the items' files beside this one.
#let deck = json("deck.json")
#let words = deck.words
#let ink = rgb("#2b2140")
#let sun = rgb("#ffc93c")
#let sky = rgb("#4db5f0")

#let half(item, length) = image(item.file, width: length * item.depth, height: length, fit: "stretch")

// The halves overlap by a hair, or a viewer would show a line between them.
#let whole(item, side) = {
  let left = half(item, side / calc.max(1, 2 * item.depth))
  stack(dir: ltr, spacing: -0.25mm, left, scale(x: -100%, left))
}

#let large-card(card, side) = box(width: side, height: side, {
  let pixel = side / 240
  set align(top + left)
  place(top + left, image(bytes(card.under), width: side))
  for pose in card.halves {
    let item = deck.items.at(pose.item)
    let length = pose.length * pixel
    let upright = scale(y: if pose.flip { -100% } else { 100% }, half(item, length))
    place(
      top + left,
      dx: pose.x * pixel - length * item.depth,
      dy: pose.y * pixel - length / 2,
      rotate((pose.angle - 180) * 1deg, origin: right + horizon, upright),
    )
  }
  place(top + left, image(bytes(card.over), width: side))
})

// A name takes the largest size at which it fits its own strip. A word is broken only at the smallest.
#let name-strip(item, width, height, largest) = context {
  set text(weight: 700, dir: if item.rtl { rtl } else { ltr })
  set par(leading: 0.35em)
  let set-at(size, name) = block(width: width, align(center, text(size: size, name)))
  let is-narrow(size, word) = measure(text(size: size, word)).width <= width
  let sizes = (1, 0.9, 0.8, 0.7, 0.6, 0.5).map(share => share * largest)
  let name = item.name.split(" ").map(word => {
    if is-narrow(sizes.at(-2), word) { word } else { word.clusters().join(sym.zws) }
  })
  let fits(size) = {
    let pieces = name.join(" ").split(regex("[ \u{200b}]"))
    pieces.all(piece => is-narrow(size, piece)) and measure(set-at(size, name.join(" "))).height <= height - 1.5mm
  }
  let size = (..sizes.filter(fits), sizes.last()).first()
  box(width: width, height: height, clip: true, align(horizon, set-at(size, name.join(" "))))
}

#let small-card(item, side) = box(width: side, height: side, stroke: 0.2pt + luma(200), {
  place(top + center, dy: 0.07 * side, box(height: 0.68 * side, align(horizon, whole(item, 0.68 * side))))
  place(bottom + center, dy: -0.03 * side, name-strip(item, 0.9 * side, 0.2 * side, 0.085 * side))
})

// It has no border and no way up, so it forgives a printer that is a little out, or turns the sheet over.
#let back(side, colour) = box(width: side, height: side, fill: colour.lighten(88%), {
  let (radius, gap) = (0.17 * side, 0.012 * side)
  let disc = box(width: radius, height: 2 * radius, clip: true, place(top + left, circle(radius: radius, fill: colour)))
  for turn in (0deg, 180deg) {
    place(center + horizon, rotate(turn, move(dx: -radius / 2 - 2 * gap, disc)))
  }
  place(center + horizon, line(length: 0.5 * side, angle: 90deg, stroke: (paint: ink, thickness: gap, cap: "round")))
})
