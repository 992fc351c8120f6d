//! `[data]`: the rows of a file as the distribution of examples.

use boolearn_core::examples::Source;

use super::population::{Origin, Population};
use crate::Result;
use crate::config::{Item, Settings};
use crate::data::{self, Missing, Options};
use crate::experiment::draws::Draws;

const KEYS: &[&str] = &[
    "path",
    "label",
    "positive",
    "header",
    "missing",
    "ignore",
    "one_hot",
    "separator",
    "skip",
    "exact_values",
    "max_values",
];

pub(super) fn population(settings: Settings, table: &Item) -> Result<Population> {
    settings.forbid(&["m", "p", "feature_p"], "with `[data]`, whose rows are the distribution")?;
    table.allow_keys(KEYS)?;
    let options = options(table)?;
    let read = data::read(&*settings.config().file(table.require("path")?)?, &options)?;
    read.notes.iter().for_each(|note| settings.config().note(note));
    let shape = Draws::new(0, "rows", &[&read.rows]);
    let features = read.rows.features();
    Ok(Population { origin: Origin::Fixed(Source::Rows(read.rows)), features, p: None, shape })
}

fn options(table: &Item) -> Result<Options> {
    let flag = |key| table.get(key).map(Item::flag).transpose();
    let count = |key| table.get(key).map(|item| item.count(0..=1_000_000usize)).transpose();
    let remedies = [("drop", Missing::Drop), ("false", Missing::False), ("value", Missing::Value)];
    Ok(Options {
        label: table.require("label")?.word()?,
        positive: table.require("positive")?.word()?,
        header: flag("header")?,
        missing: table.get("missing").map(|missing| missing.choice(&remedies)).transpose()?,
        ignore: table
            .get("ignore")
            .map_or(&[][..], Item::list)
            .iter()
            .map(Item::word)
            .collect::<Result<_>>()?,
        one_hot: flag("one_hot")?.unwrap_or(false),
        separator: table.get("separator").map(Item::word).transpose()?,
        skip: count("skip")?.unwrap_or(0),
        exact_values: flag("exact_values")?.unwrap_or(false),
        max_values: count("max_values")?,
        ..Options::default()
    })
}
