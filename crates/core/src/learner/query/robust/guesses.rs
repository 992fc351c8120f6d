//! The candidates for a term that are worth proposing.

use crate::boolean::Point;

/// The subsets of `kept` that are the term with a chance of `least` or more, so at most
/// 1/`least` of them. `needed` has each of its variables, with the chance that the term has it.
pub(super) fn likely_subsets(
    kept: &Point,
    needed: impl Iterator<Item = (usize, f64)>,
    least: f64,
) -> impl Iterator<Item = Point> {
    let mut subsets = vec![(kept.clone(), 1.0)];
    for (variable, is_needed) in needed {
        let both_ways = |(with, chance): (Point, f64)| {
            let mut without = with.clone();
            without.set(variable, false);
            [(with, chance * is_needed), (without, chance * (1.0 - is_needed))]
        };
        subsets = subsets.into_iter().flat_map(both_ways).filter(|it| it.1 >= least).collect();
    }
    subsets.into_iter().map(|(subset, _)| subset)
}
