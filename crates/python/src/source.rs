//! Where some text comes from.

use std::path::PathBuf;

use pyo3::prelude::*;

/// A formula or a config: a `str` is the text itself, and a `Path` names its file.
#[derive(FromPyObject)]
pub enum Source {
    Text(String),
    File(PathBuf),
}
