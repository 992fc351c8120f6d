//! Counting subsets, and listing the members of small ones.

use boolearn_core::boolean::ClauseSpace;
use dashu_int::UBig;

/// The subsets of so many things are too many for a float.
const OVERFLOWING: usize = 1100;

/// C(n, k), as nearly as a float can tell.
pub(crate) fn choose(n: usize, k: usize) -> f64 {
    let Some(rest) = n.checked_sub(k) else { return 0.0 };
    (0..k.min(rest).min(OVERFLOWING)).fold(1.0, |ways, j| ways * (n - j) as f64 / (j + 1) as f64)
}

/// |D₀| as a float, which is quick even where the integer has thousands of digits.
pub(crate) fn clauses(space: &ClauseSpace) -> f64 {
    let signs = if space.negations { 2.0 } else { 1.0 };
    let of_length = |length| choose(space.features, length) * libm::pow(signs, length as f64);
    (1..=space.longest().min(OVERFLOWING)).map(of_length).sum()
}

/// C(n, 0), C(n, 1), …, C(n, n).
pub(crate) fn binomials(n: usize) -> Vec<UBig> {
    let mut row = vec![UBig::ONE];
    for j in 0..n {
        row.push(&row[j] * (n - j) / (j + 1));
    }
    row
}

/// The members of a bit set, in rising order.
pub(crate) fn members(mut set: u64) -> impl Iterator<Item = usize> {
    std::iter::from_fn(move || {
        let member = (set != 0).then(|| set.trailing_zeros() as usize)?;
        set &= set - 1;
        Some(member)
    })
}

/// Every list of counts from 0 up to `limits`, the largest first.
pub(crate) fn counts(limits: Vec<usize>) -> impl Iterator<Item = Vec<usize>> {
    std::iter::successors(Some(limits.clone()), move |counts| {
        let place = counts.iter().position(|&count| count > 0)?;
        let mut next = counts.clone();
        next[place] -= 1;
        next[..place].copy_from_slice(&limits[..place]);
        Some(next)
    })
}
