//! A probability, held as the rational number that its decimal spells.

use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

use dashu_base::Signed;
use dashu_ratio::RBig;

/// Longer numerals, and larger exponents, would only make exact arithmetic crawl.
const MAX_DIGITS: usize = 60;
const MAX_EXPONENT: u32 = 300;

/// An exact number in [0, 1]. Cloning is cheap.
///
/// ```
/// use boolearn_core::Probability;
/// let p: Probability = "0.1".parse()?;
/// assert_eq!(p, "1/10".parse()?);
/// assert_eq!(p.complement().to_f64(), 0.9);
/// # Ok::<(), boolearn_core::ProbabilityError>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Probability(Arc<RBig>);

/// Why a value is not a [`Probability`].
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum ProbabilityError {
    /// The text spells no number.
    #[error("expected a probability, such as 0.25 or 1/3")]
    NotANumber,
    /// The number is negative or above 1.
    #[error("a probability must lie between 0 and 1")]
    OutOfRange,
    /// The numeral is past the limits on digits and exponent.
    #[error("a probability has at most {MAX_DIGITS} digits and an exponent within ±{MAX_EXPONENT}")]
    TooPrecise,
}

impl Probability {
    /// The probability `value`, if that lies in [0, 1].
    pub fn new(value: RBig) -> Result<Self, ProbabilityError> {
        if value.is_negative() || value > RBig::ONE {
            return Err(ProbabilityError::OutOfRange);
        }
        Ok(Self(Arc::new(value)))
    }

    /// The chance of what never happens.
    pub fn zero() -> Self {
        Self(Arc::new(RBig::ZERO))
    }

    /// One half.
    pub fn half() -> Self {
        Self(Arc::new(RBig::from_parts(1.into(), 2u8.into())))
    }

    /// The exact value.
    pub fn exact(&self) -> &RBig {
        &self.0
    }

    /// The nearest float.
    pub fn to_f64(&self) -> f64 {
        self.0.to_f64().value()
    }

    /// 1 − p.
    pub fn complement(&self) -> Self {
        Self(Arc::new(RBig::ONE - self.exact()))
    }

    /// Whether the event never happens.
    pub fn is_zero(&self) -> bool {
        self.0.is_zero()
    }

    /// Whether the event always happens.
    pub fn is_one(&self) -> bool {
        self.0.is_one()
    }
}

impl FromStr for Probability {
    type Err = ProbabilityError;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let text = text.trim();
        let (digits, exponent) = text.split_once(['e', 'E']).unwrap_or((text, "0"));
        let exponent: i64 = exponent.parse().map_err(|_| ProbabilityError::NotANumber)?;
        if digits.len() > MAX_DIGITS || exponent.unsigned_abs() > MAX_EXPONENT.into() {
            return Err(ProbabilityError::TooPrecise);
        }
        let value = match text.split_once('/') {
            Some((above, below)) => match (above.trim().parse(), below.trim().parse::<u128>()) {
                (Ok(above), Ok(below @ 1..)) => Some(RBig::from_parts(above, below.into())),
                _ => None,
            },
            None => RBig::from_str_decimal(text).ok(),
        };
        Self::new(value.ok_or(ProbabilityError::NotANumber)?)
    }
}

/// Prints a decimal where a short one is exact, and a fraction otherwise.
impl fmt::Display for Probability {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let decimal = self.to_f64().to_string();
        if decimal.parse().as_ref() == Ok(self) {
            f.write_str(&decimal)
        } else {
            write!(f, "{}", self.0)
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn decimals_are_exact_and_print_back() {
        for (text, printed) in [("0.1", "0.1"), ("1e-3", "0.001"), ("2/6", "1/3"), ("1", "1")] {
            assert_eq!(text.parse::<Probability>().unwrap().to_string(), printed);
        }
    }

    #[test]
    fn bad_numerals_name_their_fault() {
        let fault = |text: &str| text.parse::<Probability>().unwrap_err();
        for text in ["", "half", "1/0", "0,5", "nan", "inf"] {
            assert_eq!(fault(text), ProbabilityError::NotANumber, "{text}");
        }
        assert_eq!(fault("1.5"), ProbabilityError::OutOfRange);
        assert_eq!(fault("-0.1"), ProbabilityError::OutOfRange);
        assert_eq!(fault("1e-999999999"), ProbabilityError::TooPrecise);
    }
}
