//! A row of results, by column name.

use crate::table::Value;
use crate::tally::Estimate;

/// Values by column. A column that is left out is empty, and a value with no column is dropped.
#[derive(Clone, Debug, Default)]
pub(crate) struct Row(Vec<(&'static str, &'static str, Value)>);

impl Row {
    pub fn with(mut self, column: &'static str, value: impl Into<Value>) -> Self {
        self.0.push((column, "", value.into()));
        self
    }

    /// Sets `column`, and its interval in `column_low` and `column_high`.
    pub fn with_estimate(mut self, column: &'static str, estimate: Estimate) -> Self {
        let (low, high) = estimate.interval.unzip();
        self.0.extend([(column, "_low", low.into()), (column, "_high", high.into())]);
        self.with(column, estimate.value)
    }

    pub fn get(&self, column: &str) -> Option<&Value> {
        let entry = self.0.iter().find(|(stem, end, _)| column.strip_prefix(stem) == Some(end));
        entry.map(|(.., value)| value)
    }
}
