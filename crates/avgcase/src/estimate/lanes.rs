//! Sixty-four examples side by side, one in each bit of a word.

use boolearn_core::Stream;
use boolearn_core::boolean::Literal;
use rand::Rng;

pub(super) const COUNT: usize = u64::BITS as usize;

/// The first `count` lanes, or all of them.
pub(super) fn first(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count.min(COUNT) as u32)
}

/// A uniform number of 63 bits is below this with the chance `chance`.
pub(super) fn threshold(chance: f64) -> u64 {
    (chance * (1u64 << 63) as f64) as u64
}

/// Replaces the mass of each of some cases by the threshold for its chance, given that it is no
/// earlier one. Trying them in order with [`below`] gives each lane to one.
pub(super) fn thresholds<T>(cases: Vec<(f64, T)>) -> Vec<(u64, T)> {
    let mut rest = 0.0;
    let backwards = cases.into_iter().rev().map(|(mass, case)| {
        rest += mass;
        (threshold(mass / rest), case)
    });
    let mut cases: Vec<_> = backwards.collect();
    cases.reverse();
    cases
}

/// Those of `lanes` at which `literal` holds, when each of `columns` has one feature's values.
pub(super) fn holding(literal: Literal, lanes: u64, columns: &[u64]) -> u64 {
    lanes & if literal.negated { !columns[literal.feature] } else { columns[literal.feature] }
}

/// Those of `lanes` whose own uniform number is below `threshold`. The numbers are drawn one
/// binary place at a time, until each has left the threshold behind.
pub(super) fn below(threshold: u64, lanes: u64, stream: &mut Stream) -> u64 {
    if threshold >> 63 == 1 {
        return lanes;
    }
    let (mut lower, mut level) = (0, lanes);
    for place in (threshold.trailing_zeros()..63).rev() {
        if level == 0 {
            break;
        }
        let (ones, wanted) = (stream.next_u64(), (threshold >> place & 1).wrapping_neg());
        lower |= level & wanted & !ones;
        level &= !(ones ^ wanted);
    }
    lower
}
