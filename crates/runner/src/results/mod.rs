//! An experiment's results folder: `results.csv`, `run.toml` and the figure.

mod folder;
mod load;
mod record;

use std::path::{Path, PathBuf};

pub(crate) use folder::{Folder, file_names};
pub(crate) use load::{exist_in, load};
pub(crate) use record::{Record, Versioned};

use crate::check::Check;
use crate::output::write_whole;
use crate::table::{Table, Value};
use crate::{Error, Result, plot};

pub(crate) const TABLE_FILE: &str = "results.csv";
pub(crate) const RECORD_FILE: &str = "run.toml";

/// A text cell that starts with one of these gets an apostrophe in front, so that no spreadsheet
/// takes it for a formula. The apostrophe is among them so that this can be undone.
const GUARDED: [char; 7] = ['=', '+', '-', '@', '\t', '\r', '\''];

/// What an experiment yields.
pub(crate) struct Findings {
    pub table: Table,
    pub check: Check,
    /// The figure.
    pub svg: String,
    /// The axis that the figure runs along unless `[plot]` says otherwise.
    pub x_axis: Option<&'static str>,
}

/// Writes all of an experiment's files, or none, and returns their paths. Without a `table`, the
/// stored one stays as it is.
pub(crate) fn write(
    folder: &Path,
    record: &Record,
    table: Option<&Table>,
    svg: String,
) -> Result<Vec<PathBuf>> {
    let mut files = Vec::from_iter(table.map(to_csv).transpose()?.map(|csv| (TABLE_FILE, csv)));
    files.extend(plot::files(svg)?);
    files.push((RECORD_FILE, record.to_toml()?.into_bytes()));
    let files: Vec<_> = files.into_iter().map(|(name, bytes)| (folder.join(name), bytes)).collect();
    write_whole(&files)?;
    Ok(files.into_iter().map(|(path, _)| path).collect())
}

fn to_csv(table: &Table) -> Result<Vec<u8>> {
    let mut writer = csv::Writer::from_writer(Vec::new());
    writer.write_record(table.columns.iter().map(|column| &column.name)).map_err(Error::failed)?;
    for row in &table.rows {
        let cells = row.iter().map(|value| match value {
            Value::Text(text) if text.trim_start_matches(' ').starts_with(GUARDED) => {
                format!("'{text}")
            }
            other => other.to_string(),
        });
        writer.write_record(cells).map_err(Error::failed)?;
    }
    writer.into_inner().map_err(|error| Error::failed(error.into_error()))
}
