//! Numbers as text.

use dashu_ratio::RBig;

/// A longer fraction is shown as a decimal only.
const LONGEST_FRACTION: usize = 40;

/// `value` to six significant digits, with an exponent where it is very small or large.
pub(super) fn rounded(value: f64) -> String {
    let rounded: f64 = format!("{value:.5e}").parse().unwrap_or(value);
    if rounded == 0.0 || (1e-4..1e9).contains(&rounded) {
        rounded.to_string()
    } else {
        format!("{rounded:e}")
    }
}

/// A fraction with its decimal.
pub(super) fn exactly(value: &RBig) -> String {
    let (fraction, decimal) = (value.to_string(), decimal(value));
    if value.is_int() || fraction.len() > LONGEST_FRACTION {
        decimal
    } else {
        format!("{fraction} = {decimal}")
    }
}

/// A chance that is too small for a float must not read as 0.
pub(super) fn decimal(value: &RBig) -> String {
    match value.to_f64().value() {
        ..1e-300 if !value.is_zero() => "less than 1e-300".to_owned(),
        number => rounded(number),
    }
}
