//! Printing that survives a closed pipe.

use std::fmt::Display;
use std::io::{self, ErrorKind, Write};
use std::path::Path;

use crate::{Error, Result};

/// Prints a line of the result on standard output. A reader that has left, as `head` does,
/// is no error.
pub(super) fn print(line: impl Display) -> Result<()> {
    match writeln!(io::stdout().lock(), "{line}") {
        Err(error) if error.kind() != ErrorKind::BrokenPipe => {
            Err(Error::io("write to", Path::new("standard output"))(error))
        }
        _ => Ok(()),
    }
}

/// Prints `value` as the one object of `--json`.
pub(super) fn print_json(value: &impl serde::Serialize) -> Result<()> {
    print(serde_json::to_string_pretty(value).map_err(Error::failed)?)
}

/// Prints a remark on standard error, where a failure has nowhere left to be reported.
pub(super) fn remark(line: impl Display) {
    let _ = writeln!(io::stderr().lock(), "{line}");
}
