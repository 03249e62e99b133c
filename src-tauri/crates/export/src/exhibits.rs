//! The tables, charts and pictures that a turn's calls made.

use footnote_protocol::table::{Column, ColumnKind, shown_number};
use footnote_protocol::{Align, Block, Exhibit, FIRST_HEADING, Picture, Row, Turn};
use serde_json::{Value, json};

use crate::paper::{Detail, Paper, TableSample};
use crate::parts::{Caption, Part, Prose};
use crate::text::{abridged, plain};

/// More would not fit across a page.
const COLUMNS: usize = 8;
const CELL_CHARS: usize = 200;
const CAPTION_CHARS: usize = 400;

/// Numbers the figures and the tables through the whole document.
pub struct Exhibits<'a> {
    paper: &'a Paper,
    figures: usize,
    tables: usize,
}

impl<'a> Exhibits<'a> {
    pub fn new(paper: &'a Paper) -> Self {
        Self { paper, figures: 0, tables: 0 }
    }

    /// The charts that the block at `position` discusses.
    pub fn charts_after(&mut self, turn: &Turn, position: usize) -> Vec<Part> {
        self.parts(turn, |exhibit| place_of(turn, exhibit) == Some(position))
    }

    /// What belongs to the answer and has no place within it.
    pub fn rest_of(&mut self, turn: &Turn) -> Vec<Part> {
        self.parts(turn, |exhibit| place_of(turn, exhibit).is_none() && !is_working(turn, exhibit))
    }

    pub fn working_tables(&mut self, turn: &Turn) -> Vec<Part> {
        let mut parts = self.parts(turn, |exhibit| is_working(turn, exhibit));
        if !parts.is_empty() {
            let content = vec![plain(self.paper.say("export-working-tables"))];
            let heading = Block::Heading { index: FIRST_HEADING, level: 2, content };
            parts.insert(0, Part::Prose(Prose { blocks: vec![heading], ..Prose::default() }));
        }
        parts
    }

    fn parts(&mut self, turn: &Turn, is_wanted: impl Fn(&Exhibit) -> bool) -> Vec<Part> {
        let (paper, mut seen, mut parts) = (self.paper, Vec::new(), Vec::new());
        let exhibits = turn.calls().flat_map(|call| &call.exhibits).filter(|_| paper.detail != Detail::Marked);
        for exhibit in exhibits.filter(|exhibit| is_wanted(exhibit)) {
            if seen.contains(&exhibit) {
                continue;
            }
            seen.push(exhibit);
            match exhibit {
                Exhibit::Table { name } => {
                    if let Some((text, table)) = paper.tables.get(name).map(|sample| table(paper, sample)) {
                        self.tables += 1;
                        let caption = Caption { label: paper.say("export-table"), number: self.tables, text };
                        parts.push(Part::Table { caption, table });
                    }
                }
                Exhibit::Chart { chart, .. } => {
                    parts.push(Part::Chart {
                        caption: self.figure(&chart.title),
                        svg: footnote_charts::svg_without_heading(chart),
                    });
                }
                Exhibit::Picture(shown) => {
                    parts.push(self.picture(shown, shown.name.rsplit('/').next().unwrap_or_default()))
                }
                Exhibit::Wolfram(result) => {
                    for pod in &result.pods {
                        let plots = pod.parts.iter().filter_map(|part| part.picture.as_ref());
                        parts.extend(plots.map(|plot| self.picture(plot, &format!("{} (Wolfram|Alpha)", pod.title))));
                    }
                }
                // What a sentence rests on of it is among the references.
                Exhibit::Printout { .. } => {}
            }
        }
        parts
    }

    fn figure(&mut self, text: &str) -> Caption {
        self.figures += 1;
        Caption { label: self.paper.say("export-figure"), number: self.figures, text: abridged(text, CAPTION_CHARS) }
    }

    fn picture(&mut self, picture: &Picture, caption: &str) -> Part {
        match self.paper.pictures.get(&picture.id) {
            Some(image) => Part::Picture { caption: self.figure(caption), image: image.clone() },
            None => Part::Aside(left_out(self.paper, &abridged(caption, CAPTION_CHARS))),
        }
    }
}

fn place_of(turn: &Turn, exhibit: &Exhibit) -> Option<usize> {
    let Exhibit::Chart { file, .. } = exhibit else { return None };
    turn.figures.iter().find(|figure| figure.file == *file).map(|figure| figure.after)
}

fn is_working(turn: &Turn, exhibit: &Exhibit) -> bool {
    matches!(exhibit, Exhibit::Table { name } if !turn.referred_tables.contains(name))
}

pub fn left_out(paper: &Paper, name: &str) -> String {
    paper.language.say("export-picture-left-out", &json!({ "name": name }))
}

/// Returns the words of its caption, and the table.
fn table(paper: &Paper, TableSample { table, rows }: &TableSample) -> (String, Prose) {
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
    (caption, Prose { blocks: vec![block], ..Prose::default() })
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
