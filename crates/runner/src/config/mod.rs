//! Configs: TOML files whose every value remembers its place, so that errors can quote it.

mod axis;
mod document;
mod grid;
mod item;
mod lookalike;
mod numeral;
mod overrides;
mod range;
mod read;
mod settings;

pub use document::Config;
pub(crate) use grid::Grid;
pub(crate) use item::Item;
pub(crate) use numeral::is_stored_as;
pub(crate) use settings::Settings;
