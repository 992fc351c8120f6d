//! Lemma 4: how deep Reduce must search to succeed at least half the time.

use boolearn_core::Probability;
use dashu_base::UnsignedAbs;
use dashu_int::UBig;
use libm::{log, log1p, log2};

/// The paper's f(p), for 0 < p < 1: a depth d is enough exactly when d ≥ f(p).
pub fn depth_threshold(p: &Probability) -> Option<f64> {
    let (p, q) = (p.to_f64(), p.complement().to_f64());
    let ln_p = if q < 0.5 { log1p(-q) } else { log(p) };
    (p > 0.0 && q > 0.0).then(|| log2(2.0 + log(q / 2.0) / ln_p) - 1.0)
}

/// The least d ≥ 1 with p^(2^(d+1) − 2) / (1 − p) ≤ ½. At p = 1 there is none.
///
/// It is ⌈f(p)⌉, but decided without rounding, so it is right at the boundaries too.
///
/// ```
/// use avgcase::queries::least_depth;
/// assert_eq!(least_depth(&"0.5".parse()?), Some(1));
/// assert_eq!(least_depth(&"0.50000000000000000001".parse()?), Some(2));
/// # Ok::<(), boolearn_core::ProbabilityError>(())
/// ```
pub fn least_depth(p: &Probability) -> Option<usize> {
    if p.is_one() {
        return None;
    }
    // The power is too long to hold, so it is bracketed ever more closely. The two sides are equal
    // only at p = ½, by the rational root theorem, and there nothing is rounded.
    (7..).map(|doublings| 1 << doublings).find_map(|bits| {
        let depth = rounded_depth(p, bits, false)?;
        (rounded_depth(p, bits, true)? == depth).then_some(depth)
    })
}

/// The least depth when each power of p is rounded, `up` or down, to `bits` binary places.
/// `None` if the rounding keeps the power from falling.
fn rounded_depth(p: &Probability, bits: usize, up: bool) -> Option<usize> {
    let (above, below) = (p.exact().numerator().unsigned_abs(), p.exact().denominator());
    let divide = |x: UBig, by: &UBig| if up { (x + by - UBig::ONE) / by } else { x / by };
    let one = UBig::ONE << bits;
    let base = divide(&above << bits, below);
    let mut power = one.clone();
    (1..=bits).find(|_| {
        // The exponent g(d) = 2^(d+1) − 2 is twice g(d − 1) + 1.
        power = divide((&power * &base).sqr(), &one.cubic());
        &power * below * 2u8 <= (below - &above) << bits
    })
}
