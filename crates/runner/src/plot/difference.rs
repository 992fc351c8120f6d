//! A learner's result less that of a baseline, which a figure shows around its zero.

use super::options::{LEARNER, interval};
use super::sweep::Sweep;
use crate::table::Table;

pub(super) fn is_difference(table: &Table, column: usize) -> bool {
    table.columns[column].name == "difference"
}

/// The learner that the others are compared with. The zero stands for its rows.
#[derive(Clone, Copy)]
pub(super) struct Baseline {
    axis: usize,
    row: usize,
}

impl Baseline {
    /// If `column` is a difference, the one learner that has nothing in it but zeros.
    pub fn find(sweep: &Sweep, column: usize) -> Option<Self> {
        let table = sweep.table;
        let axis = table.position(LEARNER).filter(|_| is_difference(table, column))?;
        let (low, high) = interval(table, column).unwrap_or((column, column));
        let columns = [column, low, high];
        let differs = |row: usize| {
            columns.iter().any(|&column| table.rows[row][column].number().is_some_and(|x| x != 0.0))
        };
        let mut learners = sweep.groups(&[axis], u8::MAX);
        let all = learners.first_rows.clone();
        learners.retain(differs);
        let mut idle = all.into_iter().filter(|&row| learners.of(row).is_empty());
        idle.next().filter(|_| idle.next().is_none()).map(|row| Self { axis, row })
    }

    pub fn has(self, table: &Table, row: usize) -> bool {
        table.rows[row][self.axis] == table.rows[self.row][self.axis]
    }

    pub fn name(self, sweep: &Sweep) -> String {
        sweep.word(self.axis, self.row)
    }
}
