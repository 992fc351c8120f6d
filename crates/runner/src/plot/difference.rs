//! A learner's result less that of a baseline, which a figure shows around its zero.

use super::options::{LEARNER, Options};
use super::sweep::word;
use crate::table::{Table, Value};

pub(super) fn is_difference(table: &Table, column: usize) -> bool {
    table.columns[column].name == "difference"
}

/// The learner that the others are compared with. The zero stands for its rows.
#[derive(Clone)]
pub(super) struct Baseline {
    learner: Value,
    /// The column that names each row's learner.
    axis: Option<usize>,
}

impl Baseline {
    /// The baseline of `column`, if that is a difference.
    pub fn of(options: &Options, table: &Table, column: usize) -> Option<Self> {
        let learner = options.baseline.clone().filter(|_| is_difference(table, column))?;
        Some(Self { learner, axis: table.position(LEARNER) })
    }

    pub fn has(&self, table: &Table, row: usize) -> bool {
        self.axis.is_some_and(|axis| table.rows[row][axis] == self.learner)
    }

    pub fn name(&self) -> String {
        word(&self.learner)
    }
}
