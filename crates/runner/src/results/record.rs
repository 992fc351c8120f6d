//! `run.toml`: how a table was made, and what its columns mean.

use serde::{Deserialize, Serialize};

use super::format::FORMAT;
use crate::check::Check;
use crate::config::{Config, is_stored_as};
use crate::table::{Column, Table};
use crate::{Error, Result};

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
    /// The comment at the top of the config.
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub about: String,
    /// What a reader must know to read the results rightly. The figure has them as captions.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub notes: Vec<String>,
    pub rows: usize,
    /// The axis that the figure runs along unless `[plot]` says otherwise.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub x_axis: Option<String>,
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
    pub fn new(config: &Config, table: &Table, check: Check, x_axis: Option<&str>) -> Result<Self> {
        let inputs = config.inputs().into_iter().map(|(name, sha256)| InputFile { name, sha256 });
        Ok(Self {
            format: FORMAT,
            version: env!("CARGO_PKG_VERSION").to_owned(),
            config: config.file_name(),
            overrides: config.overrides().to_vec(),
            title: config.title()?,
            about: config.about().to_owned(),
            notes: Vec::new(),
            rows: table.rows.len(),
            x_axis: x_axis.map(str::to_owned),
            settings: config.resolved(),
            inputs: inputs.collect(),
            check,
            columns: table.columns.clone(),
        })
    }

    /// The settings that `config` spells, and that had another value or none in this run.
    pub fn differences(&self, config: &Config) -> Vec<String> {
        let differs = |(key, value): &(String, toml::Value)| {
            !is_style(key) && !is_stored_as(Some(value), self.settings.get(key))
        };
        config.resolved().into_iter().filter(differs).map(|(key, _)| key).collect()
    }

    /// Takes over the title and `[plot]` of `config`, and keeps all that made the table.
    pub fn restyle(&mut self, config: &Config) -> Result<()> {
        let mut settings = config.resolved();
        settings.retain(|key, _| is_style(key) || self.settings.contains_key(key));
        settings.extend(self.settings.clone().into_iter().filter(|(key, _)| !is_style(key)));
        self.settings = settings;
        if self.overrides != config.overrides() {
            self.overrides.retain(|change| !is_style(change));
            self.overrides
                .extend(config.overrides().iter().filter(|change| is_style(change)).cloned());
        }
        self.title = config.title()?;
        self.about = config.about().to_owned();
        Ok(())
    }

    /// Whether the setting `key` took numbers and nothing else.
    pub fn took_only_numbers(&self, key: &str) -> bool {
        let swept = self.settings.get("sweep").and_then(|sweep| sweep.get(key));
        swept.or(self.settings.get(key)).is_some_and(is_numbers)
    }

    pub fn to_toml(&self) -> Result<String> {
        toml::to_string(self).map_err(Error::failed)
    }
}

/// Whether `value` is a number, a list of numbers, or a range.
fn is_numbers(value: &toml::Value) -> bool {
    let is_number = |value: &toml::Value| value.is_integer() || value.is_float();
    match value {
        toml::Value::Array(values) => values.iter().all(is_number),
        toml::Value::Table(range) => range.contains_key("from") && range.contains_key("to"),
        _ => is_number(value),
    }
}

/// Whether a key, or a `--set` that starts with it, changes nothing but the figure.
fn is_style(setting: &str) -> bool {
    matches!(setting.split(['.', '=']).next(), Some("title" | "plot"))
}
