//! Builds a grid from cells whose columns are known, as in a sheet.

use super::grid::{Cell, Grid};

#[derive(Default)]
pub(crate) struct Placed {
    grid: Grid,
    /// For each column, this is the first row that no cell from above covers.
    free_from: Vec<usize>,
    next_column: usize,
}

impl Placed {
    pub fn begin_row(&mut self) {
        self.grid.rows.push(Vec::new());
        self.next_column = 0;
    }

    /// The cells of a row must come from left to right. Returns how many columns the row grew by.
    pub fn put(&mut self, column: usize, cell: Cell) -> usize {
        let (top, end) = (self.grid.rows.len().saturating_sub(1), column + cell.column_span);
        self.free_from.resize(self.free_from.len().max(end), 0);
        // What is stored under a merged cell is not shown.
        let Some(row) =
            self.grid.rows.last_mut().filter(|_| column >= self.next_column && self.free_from[column] <= top)
        else {
            return 0;
        };
        let gaps = self.free_from[self.next_column..column].iter().filter(|&&free| free <= top).count();
        row.extend(std::iter::repeat_n(Cell::new(""), gaps));
        self.free_from[column..end].fill(top.saturating_add(cell.row_span));
        row.push(cell);
        end - std::mem::replace(&mut self.next_column, end)
    }

    pub fn into_grid(self) -> Grid {
        self.grid
    }
}
