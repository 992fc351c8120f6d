//! Figures, drawn from a table and its columns' roles alone.
//!
//! [`lines`] and [`heatmap`] decide what to show. [`page`] lays it out on a [`canvas`], whose
//! plotters backend is [`svg`], and [`export`] turns that SVG into the other formats.

mod axis;
pub(crate) mod canvas;
mod difference;
mod export;
mod groups;
mod heatmap;
mod layout;
mod levels;
mod lines;
pub(crate) mod look;
pub(crate) mod measure;
pub(crate) mod number;
mod options;
pub(crate) mod page;
mod panels;
mod settings;
mod svg;
mod sweep;
#[cfg(test)]
mod tests;
pub(crate) mod text;

pub(crate) use export::{SVG_FILE, files};
pub(crate) use options::{OptionError, Options, Scale, Style};
pub(crate) use text::missing_glyphs;

use crate::table::Table;
use crate::{Error, Result};

/// Checks `options` before any work is done. Only the table's axis columns need be filled.
pub(crate) fn validate(options: &Options, table: &Table) -> Result<(), OptionError> {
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
