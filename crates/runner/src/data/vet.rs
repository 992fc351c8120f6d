//! Refuses a column that would be misread, and remarks on one that looks unintended.

use super::sheet::Sheet;
use super::text::{listing, shown};
use super::truth::Reading;
use super::values::Values;
use crate::Result;

/// The most values in a column of any kind.
const MAX_VALUES: usize = 100;
/// The most whole numbers that pass for codes, as the days of a month do.
const MAX_CODES: usize = 31;
/// The most values that pass for a scale, even if they have fractions or hardly recur.
const MAX_SCALE: usize = 12;

/// Checks the spellings of any column, be it the label's.
pub(super) fn spellings(sheet: &Sheet, values: &Values, notes: &mut Vec<String>) -> Result<()> {
    if values.reading == Reading::Ambiguous {
        let message = format!(
            "the column {} has the values {}, which may be codes or spellings of yes and no",
            shown(&values.column.name()),
            listing(values.present.iter().map(|value| value.text)),
        );
        let exact = sheet.options.setting("exact_values", true);
        let help = format!("if they are codes, use {exact}; or else spell yes and no in one way");
        let rarest = values.present.iter().min_by_key(|value| value.count);
        let place = rarest.map_or(&sheet.top, |value| value.place);
        return Err(sheet.error(place, message).help(help).into());
    }
    notes.extend(values.merge_note(sheet.options));
    Ok(())
}

/// Checks a column that gives features.
pub(super) fn features(
    sheet: &Sheet,
    values: &Values,
    rows: usize,
    notes: &mut Vec<String>,
) -> Result<()> {
    let (options, name, count) = (sheet.options, values.column.name(), values.present.len());
    let ignore = options.setting("ignore", name.as_str());
    let name = shown(&name);
    let kind = options.max_values.is_none().then(|| suspected_kind(values)).flatten();
    if kind.is_some() || count > options.max_values.unwrap_or(MAX_VALUES) {
        let looks = kind.map_or(String::new(), |kind| format!(" looks like {kind}: it"));
        let message = format!(
            "the column {name}{looks} has {count} values in {rows} rows, and each would be a feature"
        );
        let help = format!(
            "leave it out with {ignore}, or group its values in the file\n{} allows them all",
            options.setting("max_values", count as i64)
        );
        return Err(sheet.error(&values.column.texts[0].place, message).help(help).into());
    }
    spellings(sheet, values, notes)?;
    if count == rows && rows > 5 {
        notes.push(format!("the column {name} differs in every row; {ignore} leaves it out"));
    } else if count > MAX_CODES && options.max_values.is_none() {
        notes.push(format!("the column {name} gives {count} features; {ignore} leaves it out"));
    } else if let Some(stray) = values.stray() {
        let (line, text) = (stray.place.line, shown(stray.text));
        notes.push(format!(
            "line {line}: the column {name} is yes/no but for {text}, so each value is a feature"
        ));
    }
    Ok(())
}

/// What the column seems to hold, if that is not categories.
fn suspected_kind(values: &Values) -> Option<&'static str> {
    let number = |text: &str| {
        text.trim_matches(['$', '€', '£', '%', ' ']).replace(',', ".").parse::<f64>().ok()
    };
    let numbers = Vec::from_iter(values.present.iter().filter_map(|value| number(value.text)));
    let count = values.present.len();
    let filled: usize = values.present.iter().map(|value| value.count).sum();
    if numbers.len() > MAX_SCALE && numbers.iter().any(|number| number.fract().abs() > 0.0) {
        Some("a measurement")
    } else if count > MAX_SCALE && count * 4 > filled * 3 {
        Some("an identifier")
    } else {
        (numbers.len() > MAX_CODES).then_some("a measurement")
    }
}
