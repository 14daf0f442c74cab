// The drawing sheet. `drawing_sheet.py` gives its words, and its measurements in millimetres.
#let sheet = json(bytes(sys.inputs.sheet))
#let (width, height) = sheet.block.map(side => side * 1mm)
#let (field-left, field-top, field-width, field-height) = sheet.field.map(side => side * 1mm)
#let mark = sheet.mark * 1mm
#let between-marks = width - 2 * mark - 12mm

#set page(paper: sheet.paper, margin: 0mm)
#set text(font: sheet.fonts, size: 11pt, weight: 600)

// One path, so that no hairline shows between its squares.
#let corner-mark(cells) = {
  let side = mark / cells.len()
  let squares = for (y, row) in cells.enumerate() {
    for (x, black) in row.enumerate() {
      if black {
        let corners = ((x + 1, y), (x + 1, y + 1), (x, y + 1))
        (curve.move((x * side, y * side)), ..corners.map(((x, y)) => curve.line((x * side, y * side))), curve.close())
      }
    }
  }
  curve(fill: black, ..squares)
}

#place(center + horizon, box(width: width, height: height, {
  for each in sheet.marks {
    place(top + left, dx: each.at.at(0) * 1mm, dy: each.at.at(1) * 1mm, corner-mark(each.cells))
  }
  place(top + center, box(width: between-marks, height: mark, align(center + horizon)[
    #text(size: 17pt, weight: 800, sheet.words.sheet-task) \
    #sheet.words.sheet-hint
  ]))
  // Only the line lies in the field. It is thin and pale, so that it can be taken out of a photo.
  place(top + left, dx: field-left + field-width / 2, dy: field-top, line(
    angle: 90deg,
    length: field-height,
    stroke: (paint: luma(140), thickness: 0.4mm, dash: (3mm, 2mm)),
  ))
  place(bottom + center, stack(
    spacing: 2mm,
    rect(width: between-marks, height: 13mm, radius: 3mm, inset: 3mm, stroke: 0.4mm + luma(140), align(
      left + horizon,
      sheet.words.sheet-name,
    )),
    text(size: 8pt, sheet.words.sheet-photo),
  ))
}))
