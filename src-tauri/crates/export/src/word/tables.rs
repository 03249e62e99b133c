//! Tables, with a heading row that repeats on each page.

use footnote_protocol::{Align, Inline, Row};

use super::TEXT_WIDTH;
use super::body::{Setting, Writer, paragraph};
use crate::marks::Mark;

/// A letter, a digit and a cell's margins, in twentieths of a point.
const LETTER: usize = 120;
const DIGIT: usize = 105;
const MARGINS: usize = 300;
/// A table of no more rows is kept on one page.
const SHORT_ROWS: usize = 12;
const LETTERS: std::ops::RangeInclusive<usize> = 8..=45;

impl Writer<'_> {
    pub fn table(&mut self, align: &[Align], head: &[Vec<Inline>], rows: &[Row], setting: Setting<'_>) -> String {
        let widths = widths(head, rows, TEXT_WIDTH.saturating_sub(setting.indent()).max(TEXT_WIDTH / 2));
        let total: usize = widths.iter().sum();
        let grid: String = widths.iter().map(|width| format!(r#"<w:gridCol w:w="{width}"/>"#)).collect();
        let mut written = format!(
            r#"<w:tbl><w:tblPr><w:tblStyle w:val="Table"/><w:tblW w:w="{total}" w:type="dxa"/><w:tblInd w:w="{}" w:type="dxa"/><w:tblLook w:val="0620" w:firstRow="1"/></w:tblPr><w:tblGrid>{grid}</w:tblGrid>"#,
            setting.indent()
        );
        let lines = [(head, None)].into_iter().chain(rows.iter().map(|row| (&row.cells[..], Some(row.index))));
        for (cells, index) in lines {
            let check = index.and_then(|index| setting.check(index));
            let mark = check.and_then(|check| Mark::of(check, self.paper.language));
            let (style, repeated) =
                if index.is_none() { ("TableHeading", "<w:tblHeader/>") } else { ("TableText", "") };
            let is_last = index == rows.last().map(|last| last.index);
            let keep = if mark.is_some() || rows.len() <= SHORT_ROWS && !is_last { "<w:keepNext/>" } else { "" };
            written += &format!("<w:tr><w:trPr><w:cantSplit/>{repeated}</w:trPr>");
            for (at, width) in widths.iter().enumerate() {
                let runs = self.runs(cells.get(at).map_or(&[], Vec::as_slice), check, mark.as_ref());
                let side = match align.get(at) {
                    Some(Align::Center) => "center",
                    Some(Align::Right) => "right",
                    Some(Align::Left) | None => "left",
                };
                let properties = format!(r#"{keep}<w:jc w:val="{side}"/>"#);
                written += &cell(*width, 1, &paragraph(style, &properties, &runs));
            }
            written += "</w:tr>";
            written.extend(
                mark.map(|mark| {
                    format!("<w:tr>{}</w:tr>", cell(total, widths.len(), &paragraph(style, "", &mark.run())))
                }),
            );
        }
        // Two tables with nothing between them would be joined.
        written + "</w:tbl>" + &paragraph("AfterTable", "", "")
    }
}

fn cell(width: usize, columns: usize, content: &str) -> String {
    format!(
        r#"<w:tc><w:tcPr><w:tcW w:w="{width}" w:type="dxa"/><w:gridSpan w:val="{columns}"/></w:tcPr>{content}</w:tc>"#
    )
}

/// By each column's longest cell. A table takes at least half of the `room`.
fn widths(head: &[Vec<Inline>], rows: &[Row], room: usize) -> Vec<usize> {
    let letters = |cell: &Vec<Inline>| -> usize {
        let each = cell.iter().map(|run| match run {
            Inline::Text { text, .. } => text.chars().map(|c| if c.is_ascii() { 1 } else { 2 }).sum(),
            Inline::Formula { tex, .. } => tex.len() / 2,
            Inline::Citation { .. } | Inline::Break => 2,
        });
        each.sum()
    };
    let column = |(at, heading)| {
        let longest = rows.iter().filter_map(|row| row.cells.get(at)).chain([heading]).map(letters).max();
        longest.unwrap_or_default().clamp(*LETTERS.start(), *LETTERS.end()) * LETTER + MARGINS
    };
    let wanted: Vec<usize> = head.iter().enumerate().map(column).collect();
    let total: usize = wanted.iter().sum();
    if total <= room {
        return wanted.iter().map(|width| width * total.max(room / 2) / total).collect();
    }
    // Text can wrap and a number must not, so each column first gets room for its longest number.
    let least = |at: usize| {
        rows.iter().filter_map(|row| row.cells.get(at)).flatten().map(longest_number).max().unwrap_or_default()
    };
    let least: Vec<usize> = (0..head.len()).map(|at| (least(at).max(4) * DIGIT + MARGINS).min(wanted[at])).collect();
    let needed: usize = least.iter().sum();
    let spare = room.saturating_sub(needed);
    least.iter().zip(wanted).map(|(least, wanted)| least + (wanted - least) * spare / (total - needed).max(1)).collect()
}

fn longest_number(run: &Inline) -> usize {
    let Inline::Text { text, .. } = run else { return 0 };
    let numbers =
        text.split(|c: char| c.is_whitespace() || c.is_alphabetic()).filter(|word| word.contains(char::is_numeric));
    numbers.map(|number| number.chars().count()).max().unwrap_or_default()
}
