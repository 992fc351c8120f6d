//! Distributions of a Hamming distance, as the chance of each distance from 0 up.

use crate::count::counts;
use crate::fraction::chances;
use crate::reduced::FreeGroup;

/// A smaller chance cannot show in any error, and is dropped because subnormal floats are slow.
const NEGLIGIBLE: f64 = 1e-290;

/// The distribution of the sum of two independent distances.
pub(super) fn convolved(short: &[f64], long: &[f64]) -> Vec<f64> {
    let mut sum = vec![0.0; short.len() + long.len() - 1];
    for (shift, &chance) in short.iter().enumerate().filter(|(_, chance)| **chance > 0.0) {
        sum[shift..].iter_mut().zip(long).for_each(|(sum, other)| *sum += chance * other);
    }
    sum
}

/// Adds so many `features`, each of which is equal and differs with these chances.
pub(super) fn widened(distances: Vec<f64>, features: usize, feature: [f64; 2]) -> Vec<f64> {
    (0..features).fold(distances, |distances, _| {
        let mut wider = convolved(&feature, &distances);
        wider.iter_mut().filter(|chance| **chance < NEGLIGIBLE).for_each(|chance| *chance = 0.0);
        wider
    })
}

/// The kinds of test example on the irrelevant features: the chance of each, and its distance from
/// a training example. Only the number of true features in each group matters.
pub(super) fn irrelevant_kinds(groups: &[FreeGroup]) -> impl Iterator<Item = (f64, Vec<f64>)> {
    let ones: Vec<_> = groups
        .iter()
        .map(|group| widened(vec![1.0], most_ones(group), chances(&group.tested)))
        .collect();
    let trained: Vec<_> = groups.iter().map(|group| chances(&group.trained)).collect();
    counts(groups.iter().map(most_ones).collect()).filter_map(move |counts| {
        let chance: f64 = counts.iter().zip(&ones).map(|(&count, ones)| ones[count]).product();
        let add = |distances, ((group, &[no, yes]), &ones): ((&FreeGroup, &[f64; 2]), _)| {
            widened(widened(distances, ones, [yes, no]), group.size - ones, [no, yes])
        };
        (chance > 0.0)
            .then(|| (chance, groups.iter().zip(&trained).zip(&counts).fold(vec![1.0], add)))
    })
}

/// The number of those kinds, and of the features.
pub(super) fn irrelevant_size(groups: &[FreeGroup]) -> (f64, f64) {
    let kinds = groups.iter().map(|group| most_ones(group) as f64 + 1.0).product();
    (kinds, groups.iter().map(|group| group.size).sum::<usize>() as f64)
}

/// Where both values are alike in training, or only one is tested, one kind stands for all.
fn most_ones(group: &FreeGroup) -> usize {
    if group.trained == group.trained.complement() || group.tested.is_zero() {
        0
    } else {
        group.size
    }
}
