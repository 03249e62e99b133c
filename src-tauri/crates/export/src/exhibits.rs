//! The tables, charts and pictures that a turn's calls made.

use footnote_protocol::table::{Column, ColumnKind, shown_number};
use footnote_protocol::{Align, Block, Exhibit, Picture, Row, Turn};
use serde_json::{Value, json};

use crate::layout::{Part, Prose};
use crate::paper::{Paper, TableSample};
use crate::text::{abridged, plain};

/// More would not fit across a page.
const COLUMNS: usize = 8;
const CELL_CHARS: usize = 200;
const CAPTION_CHARS: usize = 200;

pub fn parts(paper: &Paper, turn: &Turn) -> Vec<Part> {
    let (mut seen, mut parts) = (Vec::new(), Vec::new());
    for exhibit in turn.calls().flat_map(|call| &call.exhibits) {
        if seen.contains(&exhibit) {
            continue;
        }
        seen.push(exhibit);
        match exhibit {
            Exhibit::Table { name } => parts.extend(paper.tables.get(name).map(|sample| table(paper, sample))),
            Exhibit::Chart { chart, .. } => parts
                .push(Part::Chart { title: abridged(&chart.title, CAPTION_CHARS), svg: footnote_charts::svg(chart) }),
            Exhibit::Picture(shown) => {
                parts.push(picture(paper, shown, shown.name.rsplit('/').next().unwrap_or_default()))
            }
            Exhibit::Wolfram(result) => {
                for pod in &result.pods {
                    let plots = pod.parts.iter().filter_map(|part| part.picture.as_ref());
                    parts.extend(plots.map(|plot| picture(paper, plot, &format!("{} (Wolfram|Alpha)", pod.title))));
                }
            }
            // What a sentence rests on of it is among the references.
            Exhibit::Printout { .. } => {}
        }
    }
    parts
}

fn picture(paper: &Paper, picture: &Picture, caption: &str) -> Part {
    let caption = abridged(caption, CAPTION_CHARS);
    match paper.pictures.get(&picture.id) {
        Some(image) => Part::Picture { caption, image: image.clone() },
        None => Part::Aside(left_out(paper, &caption)),
    }
}

pub fn left_out(paper: &Paper, name: &str) -> String {
    paper.language.say("export-picture-left-out", &json!({ "name": name }))
}

fn table(paper: &Paper, TableSample { table, rows }: &TableSample) -> Part {
    let columns = &table.columns[..table.columns.len().min(COLUMNS)];
    let align = columns.iter().map(|column| match column.kind {
        ColumnKind::Integer | ColumnKind::Real => Align::Right,
        ColumnKind::Text | ColumnKind::Date | ColumnKind::DateTime => Align::Left,
    });
    let cells =
        |row: &[Value]| (0..columns.len()).map(|at| vec![plain(row.get(at).map(cell).unwrap_or_default())]).collect();
    let block = Block::Table {
        align: align.collect(),
        head: columns.iter().map(|column| vec![plain(heading(column))]).collect(),
        rows: rows.iter().enumerate().map(|(index, row)| Row { index, cells: cells(row) }).collect(),
    };
    let part_of = |id, shown: u64, total: u64| {
        (shown < total).then(|| paper.language.say(id, &json!({ "shown": shown, "total": total })))
    };
    let providers = table.providers().collect::<Vec<_>>().join(", ");
    let caption = [
        Some(abridged(&table.name, CAPTION_CHARS)),
        part_of("export-first-rows", rows.len() as u64, table.row_count),
        part_of("export-first-columns", columns.len() as u64, table.columns.len() as u64),
        (!providers.is_empty()).then(|| paper.language.say("export-data-from", &json!({ "providers": providers }))),
    ];
    let names: Vec<_> = columns.iter().map(|column| column.name.clone()).collect();
    let odd_cells = table.odd_cell_notes(&names).map(|note| paper.language.table_note(note));
    let caption = caption.into_iter().flatten().chain(odd_cells).collect::<Vec<_>>().join(" · ");
    Part::Table { caption, table: Prose { blocks: vec![block], ..Prose::default() } }
}

fn heading(column: &Column) -> String {
    let unit = column.unit.as_ref().map(|unit| format!(" ({unit})")).filter(|unit| !column.name.contains(unit.trim()));
    abridged(&format!("{}{}", column.name, unit.unwrap_or_default()), CELL_CHARS)
}

fn cell(value: &Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => abridged(text, CELL_CHARS),
        Value::Number(number) if number.is_f64() => shown_number(number.as_f64().unwrap_or_default()),
        other => other.to_string(),
    }
}
