//! An RTF table. It stores the right edge of each cell, and the columns and spans follow from those.

use crate::structure::{Cell, Grid};

/// Edges that are closer than this, in twentieths of a point, are the same one.
const EDGE_TOLERANCE: i32 = 40;

#[derive(Default)]
pub(super) struct Table {
    rows: Vec<Vec<(Shape, String)>>,
    /// A row that gives no shapes has those of the row before.
    shapes: Vec<Shape>,
    next_shape: Shape,
    texts: Vec<String>,
}

#[derive(Clone, Copy, Default)]
struct Shape {
    right: i32,
    joins_above: bool,
    joins_left: bool,
}

impl Table {
    /// Follows a control word. Those that are not about tables change nothing.
    pub fn follow(&mut self, word: &str, number: i32) {
        match word {
            "trowd" => self.shapes.clear(),
            "clvmrg" => self.next_shape.joins_above = true,
            "clmrg" => self.next_shape.joins_left = true,
            "cellx" => self.shapes.push(Shape { right: number, ..std::mem::take(&mut self.next_shape) }),
            "row" => {
                let shapes = self.shapes.iter().copied().chain(std::iter::repeat(Shape::default()));
                self.rows.push(shapes.zip(self.texts.drain(..)).collect());
            }
            _ => {}
        }
    }

    pub fn add_cell(&mut self, text: String) {
        self.texts.push(text);
    }

    pub fn take_grid(&mut self) -> Grid {
        if !self.texts.is_empty() {
            self.follow("row", 0);
        }
        let rows = std::mem::take(&mut self.rows);
        let mut edges: Vec<i32> = rows.iter().flatten().map(|(shape, _)| shape.right).collect();
        edges.sort_unstable();
        edges.dedup_by(|edge, before| edge.saturating_sub(*before) < EDGE_TOLERANCE);
        let mut grid = Grid::default();
        for row in rows {
            let (mut cells, mut column) = (Vec::<Cell>::new(), 0);
            for (shape, text) in row {
                let end = edges.partition_point(|&edge| edge <= shape.right).max(column + 1);
                match cells.last_mut() {
                    Some(left) if shape.joins_left && text.trim().is_empty() => left.column_span += end - column,
                    _ if shape.joins_above && text.trim().is_empty() => {
                        cells.push(Cell { column_span: end - column, row_span: Cell::JOINS_ABOVE, ..Cell::new("") })
                    }
                    _ => cells.push(Cell { column_span: end - column, ..Cell::new(&text) }),
                }
                column = end;
            }
            grid.rows.push(cells);
        }
        grid.with_merges_as_spans()
    }
}
