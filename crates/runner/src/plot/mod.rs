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
mod style;
mod svg;
mod sweep;
#[cfg(test)]
mod tests;
pub(crate) mod text;

pub(crate) use export::{SVG_FILE, files};
pub(crate) use options::Options;
pub(crate) use style::draw;
pub(crate) use text::missing_glyphs;
