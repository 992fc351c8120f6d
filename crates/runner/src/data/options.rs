//! The settings of a data file: the keys of `[data]`, which are also the flags of `fit`.

use super::values::printable;

/// How to read a data file.
#[derive(Clone, Debug, Default, clap::Args)]
#[group(id = "data")]
pub(crate) struct Options {
    /// The column that holds the class: its name, or its number from 1
    #[arg(long, value_name = "COLUMN")]
    pub label: String,
    /// The label of the rows that the rule should accept
    #[arg(long, value_name = "VALUE", allow_negative_numbers = true)]
    pub positive: String,
    /// Whether the first row names the columns [default: true, unless it looks like data]
    #[arg(long, value_name = "BOOL", num_args = 0..=1, default_missing_value = "true")]
    #[arg(value_parser = clap::builder::BoolishValueParser::new(), hide_possible_values = true)]
    pub header: Option<bool>,
    /// What to do with missing cells (empty, ?, NA)
    #[arg(long, value_name = "HOW")]
    pub missing: Option<Missing>,
    /// Columns to leave out, by name or number
    #[arg(long, value_name = "COLUMN,...")]
    pub ignore: Vec<String>,
    /// Make one feature for each value, even in yes/no columns
    #[arg(long)]
    pub one_hot: bool,
    /// What separates the cells: one character, `tab` or `blank` [default: found in the file]
    #[arg(long, value_name = "CHAR")]
    pub separator: Option<String>,
    /// Lines to skip above the table
    #[arg(long, value_name = "N", default_value_t = 0)]
    pub skip: usize,
    /// Keep values apart that differ only in letter case, a final full stop or the spelling of yes and no
    #[arg(long)]
    pub exact_values: bool,
    /// The most values that a column may have [default: 100, or fewer if they look like
    /// measurements or identifiers]
    #[arg(long, value_name = "N")]
    pub max_values: Option<usize>,
    /// Whether messages should name these settings as flags, and not as keys of `[data]`.
    #[arg(skip = true)]
    pub are_flags: bool,
}

/// What becomes of a missing cell.
#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub(crate) enum Missing {
    /// Leave its row out
    Drop,
    /// Make every feature of its column false
    False,
    /// Count "missing" as one more value of its column
    Value,
}

impl Options {
    /// How the user would give `key` the value `value`, for a message.
    pub(super) fn setting(&self, key: &str, value: impl Into<toml::Value>) -> String {
        let (flag, value) = (key.replace('_', "-"), value.into());
        if !self.are_flags {
            let value = if key == "ignore" { vec![value].into() } else { value };
            return format!("`{key} = {value}` under [data]");
        }
        match value.as_str().map(shlex::try_quote) {
            Some(word) => format!("`--{flag} {}`", printable(&word.unwrap_or_default())),
            None if key == "exact_values" => format!("`--{flag}`"),
            None => format!("`--{flag} {value}`"),
        }
    }
}
