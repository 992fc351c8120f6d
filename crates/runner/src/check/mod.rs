//! The check: do the observations contradict what was predicted?
//!
//! A right model misses one 95% interval in twenty, so error bars cannot decide. But the mean of
//! T independent numbers in [0, 1] lands as far as x from its expectation μ, on one side, with a
//! chance of at most exp(−T·KL(x ‖ μ)) (Hoeffding 1963, Theorem 1). The false-alarm rate is
//! shared equally among both sides of all claims.

#[cfg(test)]
mod tests;

use std::fmt;

use serde::{Deserialize, Serialize};

/// The most often that a right model fails the check of one config.
const FALSE_ALARM_RATE: f64 = 1e-6;

/// A statement about the expectation of a number that lies in [0, `ceiling`] in every trial.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Claim {
    /// The number, in words.
    pub what: &'static str,
    /// The place on an inner axis, as in `("n", 10.0)`.
    pub at: Option<(&'static str, f64)>,
    pub trials: u64,
    /// The mean over the trials.
    pub observed: f64,
    pub expected: Expected,
    pub ceiling: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Expected {
    /// A prediction, whose own uncertainty may make it a range.
    Between(f64, f64),
    /// A bound.
    AtMost(f64),
}

impl Claim {
    /// The claimed range, as fractions of the ceiling.
    fn range(&self) -> (f64, f64) {
        let (low, high) = match self.expected {
            Expected::Between(low, high) => (low, high),
            Expected::AtMost(bound) => (0.0, bound),
        };
        ((low / self.ceiling).clamp(0.0, 1.0), (high / self.ceiling).clamp(0.0, 1.0))
    }

    /// −ln of the bound on the chance of a mean as far out as the fraction `mean`.
    fn surprise(&self, mean: f64) -> f64 {
        let ((low, high), mean) = (self.range(), mean.clamp(0.0, 1.0));
        let nearest = mean.min(high).max(low);
        let part = |x: f64, y: f64| if x == 0.0 { 0.0 } else { x * libm::log(x / y) };
        self.trials as f64 * (part(mean, nearest) + part(1.0 - mean, 1.0 - nearest))
    }

    /// How much of its bound the observation uses, which ranks those that are all within theirs.
    fn share_of_bound(&self) -> f64 {
        match self.expected {
            Expected::AtMost(bound) if bound > 0.0 => self.observed / bound,
            _ => 0.0,
        }
    }

    /// Whether any mean that is `gap` away from any claimed value would fail.
    fn sees(&self, gap: f64, limit: f64) -> bool {
        let ((low, high), gap) = (self.range(), gap / self.ceiling);
        let fails = |mean: f64| !(0.0..=1.0).contains(&mean) || self.surprise(mean) > limit;
        match self.expected {
            Expected::Between(..) => fails(low + gap) && fails(high - gap),
            Expected::AtMost(_) => fails(high + gap),
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub(crate) enum Verdict {
    Pass,
    Fail,
    NothingToCompare,
}

/// The outcome of the check, as `run.toml` stores it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Check {
    pub verdict: Verdict,
    /// How many claims were tested.
    pub points: usize,
    pub false_alarm_rate: f64,
    /// The smallest gap between observed and predicted that would fail at every point.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub visible_gap: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub worst: Option<Worst>,
}

/// The point that comes nearest to failing, or fails most clearly.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Worst {
    pub point: String,
    pub what: String,
    pub observed: f64,
    pub expected: Expected,
    /// A bound on the chance that a right model has a point this far out.
    pub chance: f64,
}

impl Check {
    /// The check of an experiment that claims nothing.
    pub fn empty() -> Self {
        Self::new(&[], |_| String::new())
    }

    /// Tests `claims`, each of which comes with its cell. `describe` names a cell.
    pub fn new(claims: &[(usize, Claim)], describe: impl Fn(usize) -> String) -> Self {
        let sides = 2.0 * claims.len() as f64;
        let limit = libm::log(sides / FALSE_ALARM_RATE);
        let surprises =
            claims.iter().map(|(cell, c)| (c.surprise(c.observed / c.ceiling), cell, c));
        let rank = |&(surprise, _, claim): &(f64, _, &Claim)| (surprise, claim.share_of_bound());
        let worst =
            surprises.reduce(|worst, next| if rank(&next) > rank(&worst) { next } else { worst });
        Self {
            verdict: match worst {
                None => Verdict::NothingToCompare,
                Some((surprise, ..)) if surprise <= limit => Verdict::Pass,
                Some(_) => Verdict::Fail,
            },
            points: claims.len(),
            false_alarm_rate: FALSE_ALARM_RATE,
            visible_gap: visible_gap(claims, limit),
            worst: worst.map(|(surprise, &cell, claim)| {
                let inner = claim.at.map(|(axis, value)| format!("{axis} = {value}"));
                let cell = describe(cell);
                // A paired inner axis is part of the cell already.
                let inner = inner.filter(|inner| !cell.split(", ").any(|part| part == inner));
                let parts = Some(cell).filter(|cell| !cell.is_empty()).into_iter();
                Worst {
                    point: Vec::from_iter(parts.chain(inner)).join(", "),
                    what: claim.what.to_owned(),
                    observed: claim.observed,
                    expected: claim.expected,
                    chance: (sides * libm::exp(-surprise)).min(1.0),
                }
            }),
        }
    }
}

/// Only claims about fractions count, since gaps in other units do not compare with theirs.
/// Nor does a claim that something never happens, which one trial refutes.
fn visible_gap(claims: &[(usize, Claim)], limit: f64) -> Option<f64> {
    let counts = |claim: &&Claim| claim.ceiling == 1.0 && claim.expected != Expected::AtMost(0.0);
    let fractions = claims.iter().map(|(_, claim)| claim).filter(counts);
    fractions.fold(None, |widest: Option<f64>, claim| {
        let (mut unseen, mut seen) = (widest.unwrap_or(0.0), 1.0);
        if claim.sees(unseen, limit) {
            return Some(unseen);
        }
        for _ in 0..50 {
            let middle = (unseen + seen) / 2.0;
            *(if claim.sees(middle, limit) { &mut seen } else { &mut unseen }) = middle;
        }
        Some(seen)
    })
}

/// `number` to four significant digits.
fn short(number: f64) -> crate::table::Value {
    format!("{number:.3e}").parse().unwrap_or(number).into()
}

impl fmt::Display for Expected {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Between(low, high) if short(low) == short(high) => write!(f, "{}", short(low)),
            Self::Between(low, high) => write!(f, "{} to {}", short(low), short(high)),
            Self::AtMost(bound) => write!(f, "at most {}", short(bound)),
        }
    }
}

/// The verdict, the worst point and the visible gap, a line each.
impl fmt::Display for Check {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Some(worst) = &self.worst else { return f.write_str("check: nothing to compare") };
        let verdict = if self.verdict == Verdict::Pass { "passed" } else { "FAILED" };
        let (points, rate) = (crate::console::counted(self.points, "point"), self.false_alarm_rate);
        writeln!(f, "check {verdict}: {points}, at a false-alarm rate of {rate:e}")?;
        let place = if worst.point.is_empty() { "" } else { ": " };
        let (what, observed) = (&worst.what, short(worst.observed));
        write!(f, "worst point: {}{place}{what} observed {observed}, ", worst.point)?;
        write!(f, "predicted {}", worst.expected)?;
        match self.visible_gap {
            Some(gap) => {
                write!(f, "\nsmallest gap that it would see at every point: {}", short(gap))
            }
            None => Ok(()),
        }
    }
}
