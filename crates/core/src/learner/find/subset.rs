//! Subsets of the items, as the search works on them.

use crate::boolean::Point;

/// Some of the items, by their positions in the list.
pub(super) type Subset = fixedbitset::FixedBitSet;

pub(super) fn everything(items: usize) -> Subset {
    let mut all = Subset::with_capacity(items);
    all.insert_range(..);
    all
}

pub(super) fn with(subset: &Subset, items: &[usize]) -> Subset {
    let mut more = subset.clone();
    more.extend(items.iter().copied());
    more
}

pub(super) fn without(subset: &Subset, items: &[usize]) -> Subset {
    let mut rest = subset.clone();
    items.iter().for_each(|&item| rest.remove(item));
    rest
}

/// `subset` without each of its items in turn.
pub(super) fn one_smaller(subset: &Subset) -> impl Iterator<Item = Subset> {
    subset.ones().map(|item| without(subset, &[item]))
}

pub(super) fn size(subset: &Subset) -> usize {
    subset.count_ones(..)
}

pub(super) fn to_point(subset: &Subset) -> Point {
    Point::with_ones(subset.len(), subset.ones())
}

pub(super) fn from_point(point: &Point) -> Subset {
    let mut subset = Subset::with_capacity(point.features());
    subset.extend(point.ones());
    subset
}
