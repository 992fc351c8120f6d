//! The way in to either style.

use super::options::{OptionError, Options, Style};
use super::{heatmap, lines};
use crate::table::Table;
use crate::{Error, Result};

/// Checks `options` before any work is done. Only the table's axis columns need be filled.
pub(super) fn validate(options: &Options, table: &Table) -> Result<(), OptionError> {
    match options.style {
        Style::Lines => lines::Plan::new(options, table)?.check_bars(),
        Style::Heatmap => heatmap::Plan::new(options, table).map(drop),
    }
}

/// The figure of `table`, as SVG.
pub(crate) fn draw(title: &str, options: &Options, table: &Table) -> Result<String> {
    match options.style {
        Style::Lines => lines::draw(title, &lines::Plan::new(options, table)?),
        Style::Heatmap => heatmap::draw(title, &heatmap::Plan::new(options, table)?),
    }
}

impl From<OptionError> for Error {
    fn from(error: OptionError) -> Self {
        Self::input(format!("plot.{}: {}", error.key, error.message))
    }
}
