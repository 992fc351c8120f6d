//! The bounds of Theorem 5, and one that counts the targets.

use std::f64::consts::LN_2;

use boolearn_core::Probability;
use libm::{exp, log, log1p, pow};

/// 2m: the most calls to Reduce1 that Learn-mDNF makes on average.
pub fn reduce_calls_bound(m: usize) -> f64 {
    2.0 * m as f64
}

/// 2m(s + 1): the number of calls to Reduce1 that [`tail_bound`] is about.
pub fn tail_calls(m: usize, s: f64) -> f64 {
    reduce_calls_bound(m) * (s + 1.0)
}

/// e^−s: a bound on the chance of more than [`tail_calls`] calls to Reduce1.
pub fn tail_bound(s: f64) -> f64 {
    exp(-s)
}

/// m·n^(d+1): the order of Learn-mDNF's expected queries. The paper gives no constant.
pub fn queries_order(n: usize, m: usize, d: usize) -> f64 {
    m as f64 * pow(n as f64, d as f64 + 1.0)
}

/// log₂(number of targets)/(1 − p), for targets of `m` distinct terms with `term_size` of `n`
/// variables each. `None` at p = 1, or if there is no such target.
///
/// A membership query yields at most 1 − p bits on average, so a learner with no other source
/// needs this many. A counterexample can tell more than a bit.
pub fn information_bound(n: usize, m: usize, term_size: usize, p: &Probability) -> Option<f64> {
    let shorter = term_size.min(n.checked_sub(term_size)?);
    let factors = (0..shorter).map(|i| (n - i) as f64 / (i + 1) as f64);
    // The number of terms may overflow, which its logarithm does not.
    let (terms, ln_terms) =
        (factors.clone().product::<f64>().round(), factors.map(log).sum::<f64>());
    let ln_factor = |i: usize| ln_terms + log1p(-(i as f64) / terms) - log(i as f64 + 1.0);
    let bits = (0..m).map(ln_factor).sum::<f64>() / LN_2;
    (m as f64 <= terms && !p.is_one()).then(|| bits.max(0.0) / p.complement().to_f64())
}
