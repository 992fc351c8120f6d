//! Wording that messages share.

use std::fmt::Display;

/// A count with its noun, as in "1 trial" and "2 trials".
pub(crate) fn counted(count: impl Display, noun: &str) -> String {
    let count = count.to_string();
    format!("{count} {noun}{}", if count == "1" { "" } else { "s" })
}
