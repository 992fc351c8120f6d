//! `run.toml`: how a table was made, and what its columns mean.

use serde::{Deserialize, Serialize};

use crate::check::Check;
use crate::config::Config;
use crate::table::{Column, Table};
use crate::{Error, Result};

/// The version of the format. `docs/results.md` describes it.
pub(super) const FORMAT: u64 = 1;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Record {
    pub format: u64,
    /// The program's version.
    pub version: String,
    /// The name of the config's file.
    pub config: String,
    /// Each `--set` of the run.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub overrides: Vec<String>,
    pub title: String,
    pub rows: usize,
    pub settings: toml::Table,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub inputs: Vec<InputFile>,
    pub check: Check,
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(crate) struct InputFile {
    pub name: String,
    pub sha256: String,
}

impl Record {
    pub fn new(config: &Config, table: &Table, check: Check) -> Result<Self> {
        let inputs = config.inputs().into_iter().map(|(name, sha256)| InputFile { name, sha256 });
        Ok(Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            config: config.file_name(),
            overrides: config.overrides().to_vec(),
            title: config.title()?,
            rows: table.rows.len(),
            settings: config.resolved(),
            inputs: inputs.collect(),
            check,
            columns: table.columns.clone(),
        })
    }

    pub fn to_toml(&self) -> Result<String> {
        toml::to_string(self).map_err(Error::failed)
    }
}

/// What every version of a stored file has.
#[derive(Deserialize)]
pub(crate) struct Versioned {
    format: u64,
}

impl Versioned {
    /// Fails with the end of a sentence about the file if its format is newer than `known`.
    pub fn require(&self, known: u64) -> Result<(), String> {
        if self.format <= known {
            return Ok(());
        }
        Err(format!(
            "has format version {}, which is newer than the version {known} that boolearn {} reads",
            self.format,
            env!("CARGO_PKG_VERSION"),
        ))
    }
}
