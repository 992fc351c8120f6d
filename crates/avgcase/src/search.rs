//! The least number of examples that brings the expected error down to a goal.

use crate::{Curve, Error, Method, Prediction};

/// The search gives up here, which is still below the first integer that a float cannot hold.
const MAX_EXAMPLES: u64 = 1 << 52;
/// A search on grids looks this far first, and eight times as far while a goal is still open.
pub(crate) const FIRST_HORIZON: u64 = 1 << 10;
/// One example can recur any number of times, so an error that outlasts the first never reaches
/// 0. It only becomes too small for a float.
const LAST_TO_REACH_ZERO: u64 = 1;
/// A difference below this share of a value may be rounding.
const ROUNDING: f64 = 1e-13;
/// The share of the usual samples that is enough to tell roughly where a goal is met.
const ROUGH: f64 = 1.0 / 32.0;
/// The most points of a fine grid, for one goal.
const FINE_POINTS: u64 = 128;

/// An expected error in its two parts.
pub(crate) trait Errors {
    /// The error on the test examples labelled `label`. That on positives falls with `n`, and
    /// that on negatives rises.
    fn at(&self, n: u64, label: bool) -> f64;

    /// The same for each of the ascending `ns`.
    fn at_each(&self, ns: &[u64], label: bool) -> Vec<f64> {
        ns.iter().map(|&n| self.at(n, label)).collect()
    }
}

/// The least n at which the two parts add up to at most `goal`.
///
/// Their sum may fall and rise again, so bisection would not do. But false positives never fall,
/// so no n can succeed before the false negatives fit in the room that is left now.
pub(crate) fn examples_needed(errors: &dyn Errors, goal: f64) -> Option<u64> {
    let mut n = 0;
    loop {
        let room = goal - errors.at(n, false);
        if room < 0.0 || room.is_nan() {
            return None;
        }
        let last = if room == 0.0 { n.max(LAST_TO_REACH_ZERO) } else { MAX_EXAMPLES };
        let next = first_from(n, last, |n| errors.at(n, true) <= room)?;
        if next == n {
            // An error that only tends to the goal comes too near for a float to tell.
            let gap = errors.at(n + 1, true) + errors.at(n + 1, false) - goal;
            let is_limit = n > LAST_TO_REACH_ZERO
                && gap.abs() <= goal * ROUNDING
                && errors.at(MAX_EXAMPLES, false) == goal;
            return (!is_limit).then_some(n);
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

/// The examples needed for each of `goals`, when the error comes a whole curve at a time:
/// `curve` takes some ascending n and the share of the usual samples to use.
pub(crate) fn on_grids(
    goals: &[f64],
    mut curve: impl FnMut(&[u64], f64) -> Result<Curve, Error>,
) -> Result<(Method, Vec<Option<u64>>), Error> {
    let mut method = Method::HirschbergPazzani;
    let mut points_at = |ns: Vec<u64>, sampling| {
        let curve = curve(&ns, sampling)?;
        method = method.max(curve.method);
        Ok::<Vec<_>, Error>(ns.into_iter().zip(curve.points).collect())
    };

    let mut rough = Vec::new();
    for horizon in
        std::iter::successors(Some(FIRST_HORIZON), |&n| (n < MAX_EXAMPLES).then_some(8 * n))
    {
        let start = rough.last().map_or(0, |&(n, _)| n + 1);
        rough.extend(points_at(grid(start, horizon), ROUGH)?);
        let is_settled = |&goal: &f64| {
            goal <= 0.0 || rough.iter().any(|(_, point)| point.sure.1 <= goal || point.floor > goal)
        };
        if goals.iter().all(is_settled) {
            break;
        }
    }

    let mut ranges: Vec<_> = goals.iter().map(|&goal| range_of(&rough, goal)).collect();
    let is_wide = |range: &&(u64, u64)| range.0 < range.1;
    while ranges.iter().flatten().any(|range| is_wide(&range)) {
        let fine = |&(low, high): &(u64, u64)| {
            (0..=FINE_POINTS).map(move |step| low + (high - low) * step / FINE_POINTS)
        };
        let mut ns: Vec<u64> = ranges.iter().flatten().filter(is_wide).flat_map(fine).collect();
        ns.sort_unstable();
        ns.dedup();
        let points = points_at(ns, 1.0)?;
        for (range, &goal) in ranges.iter_mut().zip(goals) {
            let Some((low, high)) = range.filter(|range| is_wide(&range)) else { continue };
            let inside = points.iter().filter(|(n, _)| (low..=high).contains(n));
            let met = inside.clone().find(|(_, point)| point.value <= goal);
            *range = met.map(|met| match inside.take_while(|(n, _)| *n < met.0).last() {
                None => (met.0, met.0),
                // A finer grid would be lost in an estimate's noise.
                Some(before) if met.1.is_sampled() => {
                    let n = crossing(before, met, goal);
                    (n, n)
                }
                Some(before) => (before.0 + 1, met.0),
            });
        }
    }
    Ok((method, ranges.into_iter().map(|range| Some(range?.1)).collect()))
}

/// The first n after `above` at which an exponential decay to `below` meets `goal`.
fn crossing(above: &(u64, Prediction), below: &(u64, Prediction), goal: f64) -> u64 {
    let share = libm::log(above.1.value / goal) / libm::log(above.1.value / below.1.value);
    (above.0 + (share * (below.0 - above.0) as f64).ceil() as u64).clamp(above.0 + 1, below.0)
}

/// The first and the last n that may be the least to meet `goal`.
fn range_of(points: &[(u64, Prediction)], goal: f64) -> Option<(u64, u64)> {
    let reachable = points.iter().take_while(|(n, _)| goal > 0.0 || *n <= LAST_TO_REACH_ZERO);
    let mut possible = reachable.enumerate().filter(|(_, (_, point))| point.sure.0 <= goal);
    let first = possible.clone().next()?.0;
    let last = possible.clone().find(|(_, (_, point))| point.sure.1 <= goal);
    let (_, (high, point)) = last.or_else(|| possible.by_ref().last())?;
    let low = first.checked_sub(1).map_or(0, |before| points[before].0 + 1);
    // A range of one n is taken as the answer, so a doubtful one is widened to be looked at.
    Some((low, *high + u64::from(low == *high && point.sure.1 > goal)))
}

/// The n at which a search on grids starts.
pub(crate) fn first_grid() -> Vec<u64> {
    grid(0, FIRST_HORIZON)
}

/// From `start` to `end`, in steps of an eighth.
fn grid(start: u64, end: u64) -> Vec<u64> {
    let next = |&n: &u64| (n < end).then(|| (n + 1 + n / 8).min(end));
    std::iter::successors(Some(start), next).collect()
}
