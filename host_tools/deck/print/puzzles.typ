// The mirror puzzles: two sets a page, then the answers. `puzzles.py` gives the pictures.
#import "cards.typ": *

#let drawn(picture, unit) = image(bytes(picture.svg), width: picture.width * unit)
#let framed(body, height) = box(
  width: 100%, height: height, radius: 3mm, stroke: 1pt + sun, align(center + horizon, body),
)

#let puzzle-set(number, sheet) = block(breakable: false, above: 5mm, {
  heading[#number #if none in sheet.answers { text(size: 12pt, weight: 600)[#h(3mm) #words.puzzles-doubt] }]
  // The drawing has clear paper all round it, or the mirror would show the targets too.
  grid(
    columns: (1fr, 46mm, 46mm),
    gutter: 2mm,
    grid.cell(rowspan: 3, align: center + horizon, drawn(sheet.drawing, 0.52mm)),
    ..sheet.targets.map(target => framed(layout(room => {
      let picture = drawn(target, 0.36mm)
      let size = measure(picture)
      drawn(target, 0.36mm * calc.min(1, 42mm / size.width, 28mm / size.height))
    }), 31mm)),
  )
})

#let (title, ..lines) = words.puzzles.split("\n")
#heading(title)
#lines.join(" ")
#for (index, sheet) in deck.puzzles.enumerate() { puzzle-set(index + 1, sheet) }

#pagebreak()
#heading(words.puzzles-answers)
#grid(
  columns: (8mm,) + (1fr,) * 6,
  rows: 18.5mm,
  align: center + horizon,
  ..deck.puzzles.enumerate().map(((index, sheet)) => (
    strong(str(index + 1)),
    ..sheet.answers.map(answer => if answer == none { text(size: 24pt)[×] } else { drawn(answer, 0.15mm) }),
  )).flatten(),
)
