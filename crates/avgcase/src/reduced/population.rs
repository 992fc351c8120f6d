//! The examples of one class, whichever kind of source they come from.

use boolearn_core::boolean::Literal;
use dashu_int::UBig;

use super::{Region, Table};

/// A set of points, each with a mass above 0.
#[derive(Clone, Debug)]
pub(crate) enum Population {
    Region(Region),
    Table(Table),
}

impl Population {
    /// The mass of the points at which all of `given` hold.
    pub fn mass(&self, given: &[Literal]) -> UBig {
        match self {
            Self::Region(region) => region.mass(given),
            Self::Table(table) => table.count(given).into(),
        }
    }

    /// A point at which `given` holds, and that breaks the fewest of `wanted`.
    pub fn nearest(&self, given: &[Literal], wanted: &[Literal]) -> Option<Vec<bool>> {
        match self {
            Self::Region(region) => region.nearest(given, wanted),
            Self::Table(table) => table.nearest(given, wanted),
        }
    }

    /// Removes the points at which all of `literals`, by increasing feature, hold.
    pub fn exclude(&mut self, literals: &[Literal]) {
        match self {
            Self::Region(region) => *region = region.without(literals),
            Self::Table(table) => table.exclude(literals),
        }
    }

    /// The steps of one pass over the population.
    pub fn size(&self) -> usize {
        match self {
            Self::Region(region) => region.nodes.len() + region.probabilities.len(),
            Self::Table(table) => 1 + table.rows.len() / 16,
        }
    }
}
