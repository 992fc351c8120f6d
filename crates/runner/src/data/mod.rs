//! Reads a table of labelled rows from CSV, TSV or ARFF, as people save them.
//!
//! Text becomes a [`sheet`] of columns ([`delimited`], [`arff`]), and columns become features
//! ([`encode`]). A guess that could change a result is either refused, with the setting that
//! settles it, or reported in [`DataSet::notes`].

mod arff;
mod delimited;
mod encode;
mod keys;
mod number;
mod options;
pub(crate) mod records;
mod sheet;
#[cfg(test)]
mod tests;
mod text;
mod truth;
mod values;
mod vet;

use boolearn_core::boolean::Names;
use boolearn_core::examples::Rows;

pub(crate) use keys::KEYS;
pub(crate) use options::Options;
pub(crate) use text::{printable, shown, trim};

use crate::input::Input;
use crate::{Error, Result};

/// More notes than these would bury the result.
const MAX_NOTES: usize = 20;
/// The longest line, in MiB. A row is cut into cells before they can be counted.
const MAX_LINE_MIB: usize = 8;

/// A data file as Boolean features.
#[derive(Clone, Debug)]
pub(crate) struct DataSet {
    pub rows: Rows,
    /// `column` for a yes/no column, and `column=value` for each value of any other.
    pub names: Names,
    /// What was assumed on the way, for the user to see.
    pub notes: Vec<String>,
}

/// Reads `input`, whose format is told from its content.
pub(crate) fn read(input: &Input, options: &Options) -> Result<DataSet> {
    let is_long = |line: &str| line.len() > MAX_LINE_MIB << 20;
    if input.text.split('\n').filter(|line| is_long(line)).flat_map(|l| l.split('\r')).any(is_long)
    {
        let origin = &input.origin;
        return Err(Error::input(format!(
            "{origin} has a line past the limit of {MAX_LINE_MIB} MiB"
        )));
    }
    let mut notes = Vec::new();
    let sheet = if arff::is_arff(&input.text) {
        arff::read(input, options)?
    } else {
        delimited::read(input, options, &mut notes)?
    };
    let (rows, names) = encode::encode(&sheet, options, &mut notes)?;
    if notes.len() > MAX_NOTES {
        let more = notes.drain(MAX_NOTES..).count();
        notes.push(format!("{more} more notes are not shown"));
    }
    Ok(DataSet { rows, names, notes })
}
