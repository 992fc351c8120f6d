//! The least number of examples that brings the expected error down to a goal.

/// The search gives up here, which is still below the first integer that a float cannot hold.
const MAX_EXAMPLES: u64 = 1 << 52;

/// An expected error in its two parts.
pub(crate) trait Errors {
    /// Whether the error on positives, which falls with `n`, is at most `bound`.
    fn false_negatives_within(&self, n: u64, bound: f64) -> bool;

    /// The error on negatives, which rises with `n`.
    fn false_positives(&self, n: u64) -> f64;
}

/// The least n at which the two parts add up to at most `goal`.
///
/// Their sum may fall and rise again, so bisection would not do. But false positives never fall,
/// so no n can succeed before the false negatives fit in the room that is left now.
pub(crate) fn examples_needed(errors: &dyn Errors, goal: f64) -> Option<u64> {
    let mut n = 0;
    loop {
        let room = goal - errors.false_positives(n);
        if room < 0.0 || room.is_nan() {
            return None;
        }
        // One example can recur any number of times, so an error that outlasts the first never
        // reaches 0. It only becomes too small for a float.
        let last = if room == 0.0 { n.max(1) } else { MAX_EXAMPLES };
        let next = first_from(n, last, |n| errors.false_negatives_within(n, room))?;
        if next == n {
            return Some(n);
        }
        n = next;
    }
}

/// The least of `start..=last` that `holds`, given that all later ones hold too.
fn first_from(start: u64, last: u64, holds: impl Fn(u64) -> bool) -> Option<u64> {
    let (mut low, mut high) = (start, start);
    while !holds(high) {
        if high == last {
            return None;
        }
        low = high + 1;
        high = (low + (high - start)).min(last);
    }
    while low < high {
        let middle = low.midpoint(high);
        if holds(middle) {
            high = middle;
        } else {
            low = middle + 1;
        }
    }
    Some(high)
}
