// The PDF of a handout. Its content arrives as JSON, from grader/render/pdf.py.
#let handouts = json(bytes(sys.inputs.handouts))
#let quiet(body) = text(size: 9pt, fill: luma(80), body)

#set document(title: handouts.first().title)
#set text(size: 11pt)
// This size prints on both A4 and US Letter.
#set page(width: 210mm, height: 279mm, margin: (x: 20mm, top: 22mm, bottom: 18mm))

#let prose(node) = {
  let parts = node.children.map(prose)
  let body = parts.join()
  let kind = node.kind
  if kind == "text" { node.text }
  else if kind == "softbreak" { " " }
  else if kind == "hardbreak" { linebreak() }
  else if kind == "paragraph" { block(body) }
  else if kind == "strong" { strong(body) }
  else if kind == "em" { emph(body) }
  else if kind == "heading" { block(strong(body)) }
  else if kind == "blockquote" { pad(left: 1em, body) }
  else if kind == "bullet_list" { list(..parts) }
  else if kind == "ordered_list" { enum(..parts) }
  else if kind == "code_inline" { raw(node.text) }
  else if kind in ("fence", "code_block") { raw(node.text, block: true) }
  else if kind == "image" { image(read(node.text, encoding: none)) }
  else if kind == "table" {
    let rows = node.children.map(part => part.children).flatten()
    table(columns: rows.first().children.len(), stroke: 0.4pt, ..rows.map(row => row.children.map(prose)).flatten())
  }
  else { body }
}

#let scatter(plot, unit: 0.56pt) = if plot != none {
  let labels = plot.labels
  let (left-edge, right-edge) = (plot.x.at(2) * unit, plot.x.at(3) * unit)
  let (bottom-edge, top-edge) = (plot.y.at(2) * unit, plot.y.at(3) * unit)
  let centred(x, y, body) = place(dx: x - 100pt, dy: y - 10pt, box(width: 200pt, height: 20pt, align(center + horizon, body)))
  set text(size: 8pt)
  box(width: plot.width * unit, height: plot.height * unit, {
    for (y, label) in plot.y_ticks {
      place(line(start: (left-edge, y * unit), end: (right-edge, y * unit), stroke: 0.3pt + luma(200)))
      place(dy: y * unit - 3pt, box(width: left-edge - 3pt, align(right, label)))
    }
    for (x, label) in plot.x_ticks {
      place(line(start: (x * unit, bottom-edge), end: (x * unit, bottom-edge + 2pt), stroke: 0.5pt))
      centred(x * unit, bottom-edge + 8pt, label)
    }
    place(line(start: (left-edge, top-edge), end: (left-edge, bottom-edge), stroke: 0.5pt))
    place(line(start: (left-edge, bottom-edge), end: (right-edge, bottom-edge), stroke: 0.5pt))
    for (kind, corners, is-filled) in plot.shapes {
      let (start, ..rest) = corners.map(corner => corner.map(value => value * unit))
      let stroke = (thickness: 0.7pt, dash: if kind == "own" { "dashed" } else { "solid" })
      place(curve(fill: if is-filled { luma(200) }, stroke: stroke, curve.move(start), ..rest.map(curve.line)))
    }
    let radius = if plot.points.len() > 100 { 0.8pt } else { 1.8pt }
    for (x, y) in plot.points { place(dx: x * unit - radius, dy: y * unit - radius, circle(radius: radius, fill: black)) }
    centred((left-edge + right-edge) / 2, bottom-edge + 20pt, labels.at(0))
    centred(4pt, (top-edge + bottom-edge) / 2, rotate(-90deg, labels.at(1)))
  })
}

#let data-table(rows, labels) = table(
  columns: 2, align: right, inset: (x: 5pt, y: 3pt), stroke: (x, y) => (bottom: 0.4pt + luma(170)),
  table.header(..labels.map(label => text(size: 9pt, strong(label)))), ..rows.flatten(),
)

#let exhibits(all) = if all.len() > 0 {
  block(all.map(each => if "plot" in each {
    box(width: 210pt, align(center, { scatter(each.plot, unit: 0.5pt); linebreak(); quiet(each.caption) }))
  } else {
    block(breakable: false, {
      let (headings, ..rows) = each.rows
      table(columns: 5, align: right, stroke: (x, y) => (bottom: 0.4pt + luma(170)), ..headings.map(strong), ..rows.flatten())
      quiet(each.caption)
    })
  }).join(" "))
}

#let to-fill-in(cells) = table(
  columns: cells.rows.first().at(0).map(_ => auto) + cells.rows.first().at(1).map(_ => 26mm),
  align: right + horizon, stroke: 0.4pt + luma(120),
  table.header(..cells.headings.map(heading => text(size: 9pt, strong(heading)))),
  ..cells.rows.map(((start, ids)) => start + ids.map(id => if id == none { table.cell(fill: luma(230))[] } else {
    table.cell(align: left + bottom, inset: (top: 14pt, bottom: 2pt, x: 2pt), text(size: 6.5pt, fill: luma(80), id))
  })).flatten(),
)

#for handout in handouts {
  pagebreak(weak: true)
  set page(header: quiet[#handout.title #h(1fr) #handout.holder])
  heading(handout.title)
  for problem in handout.problems {
    if problem.title != "" { heading(level: 2, problem.title) }
    block(sticky: true, prose(problem.story))
    if problem.rows.len() > 20 {
      block(grid(columns: (1fr,) * 3, gutter: 10pt, ..problem.rows.chunks(calc.min(30, calc.ceil(problem.rows.len() / 3))).map(rows => data-table(rows, problem.labels))))
      scatter(problem.plot)
    } else if problem.rows.len() > 0 {
      block(breakable: false, grid(columns: (1fr, auto), gutter: 12pt, data-table(problem.rows, problem.labels), scatter(problem.plot)))
    } else {
      block(problem.given.map(box).join(h(1.5em)))
      scatter(problem.plot)
    }
    block(quiet(problem.simulated))
    exhibits(problem.exhibits)
    for (number, question) in problem.questions.enumerate(start: 1) {
      let is-short = question.grid == none and question.form in ("worked", "number", "choice")
      let rule = line(length: 100%, stroke: 0.4pt)
      block(breakable: question.grid != none and question.grid.rows.len() > 20, below: 1.3em, grid(
        columns: (1.8em, 1fr, 42mm), column-gutter: (0pt, 8pt), row-gutter: 0.6em,
        [#number.],
        grid.cell(colspan: if is-short { 1 } else { 2 }, {
          set block(spacing: 0.6em)
          block(prose(question.prompt))
          for option in question.options { block(inset: (left: 1em), option) }
          quiet[#raw(question.id) · #question.note]
          if question.grid != none { to-fill-in(question.grid) }
        }),
        ..if is-short { (align(bottom, rule),) },
        ..if question.exhibits.len() > 0 { ([], grid.cell(colspan: 2, exhibits(question.exhibits))) },
        ..range((sentence: 3, essay: 6).at(question.form, default: 0)).map(_ => ([], grid.cell(colspan: 2, pad(top: 1.2em, rule)))).flatten(),
      ))
    }
  }
}
