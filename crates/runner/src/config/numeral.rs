//! Storing a number without changing what it means.

use toml::Value;

/// A probability is read digit for digit, so a float holds it only if it prints the same digits.
pub(super) fn to_toml(numeral: &str) -> Value {
    let digits = |numeral: &str| {
        let mantissa = numeral.split(['e', 'E']).next().unwrap_or_default();
        mantissa.replace(['-', '.'], "").trim_matches('0').to_owned()
    };
    match (numeral.parse::<i64>(), numeral.parse::<f64>()) {
        (Ok(whole), _) => whole.into(),
        (_, Ok(real)) if real.is_finite() && digits(&format!("{real:e}")) == digits(numeral) => {
            real.into()
        }
        _ => numeral.into(),
    }
}

/// Whether `text` is a number that [`to_toml`] makes a string of.
pub(super) fn is_stored_as_text(text: &str) -> bool {
    text.parse::<f64>().is_ok() && to_toml(text).is_str()
}

/// Whether a setting agrees with the one that a file has `stored`, which may have been rounded.
pub(crate) fn is_stored_as(setting: Option<&Value>, stored: Option<&Value>) -> bool {
    match (setting, stored) {
        (Some(Value::String(numeral)), Some(Value::Float(rounded))) => {
            is_stored_as_text(numeral) && numeral.parse() == Ok(*rounded)
        }
        (Some(Value::Array(ours)), Some(Value::Array(theirs))) => {
            (0..ours.len().max(theirs.len())).all(|at| is_stored_as(ours.get(at), theirs.get(at)))
        }
        (Some(Value::Table(ours)), Some(Value::Table(theirs))) => {
            ours.keys().chain(theirs.keys()).all(|key| is_stored_as(ours.get(key), theirs.get(key)))
        }
        _ => setting == stored,
    }
}
