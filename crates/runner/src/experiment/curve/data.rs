//! `[data]`: the rows of a file as the distribution of examples.

use boolearn_core::examples::Source;

use super::population::{Origin, Population};
use crate::Result;
use crate::config::{Item, Settings};
use crate::data::{self, Options};
use crate::experiment::draws::Draws;

pub(super) fn population(settings: Settings, table: &Item) -> Result<Population> {
    settings.forbid(&["m", "p", "feature_p"], "with `[data]`, whose rows are the distribution")?;
    table.allow_keys(&[&["path"], data::KEYS].concat())?;
    let options = Options::from_table(table)?;
    let input = settings.config().file_by(table.require("path")?, |path| options.open(path))?;
    let read = data::read(&input, &options)?;
    read.notes.iter().for_each(|note| settings.config().note(note));
    let shape = Draws::new(0, "rows", &[&read.rows]);
    let features = read.rows.features();
    Ok(Population { origin: Origin::Fixed(Source::Rows(read.rows)), features, p: None, shape })
}
