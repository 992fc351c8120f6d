//! Where labelled examples come from: independent features, or the rows of a table.

mod source;

pub use source::{Class, Independent, Rows, Source, SourceError};
