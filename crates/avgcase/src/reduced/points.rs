//! The examples of one class, whichever kind of source they come from.

use boolearn_core::boolean::Literal;
use dashu_int::UBig;

use super::region::Region;
use super::table::RowSet;

/// A set of points with masses.
#[derive(Clone, Debug)]
pub(crate) enum WeightedPoints {
    Region(Region),
    Table(RowSet),
}

impl WeightedPoints {
    /// The mass of the points at which all of `given` hold.
    pub fn mass(&self, given: &[Literal]) -> UBig {
        match self {
            Self::Region(region) => region.mass(given),
            Self::Table(table) => table.count(given).into(),
        }
    }

    /// See [`Region::mass_after_flips`].
    pub fn mass_after_flips(&self, given: &[Literal], flip_odds: &[UBig; 2]) -> UBig {
        match self {
            Self::Region(region) => region.mass_after_flips(given, flip_odds),
            Self::Table(table) => {
                let [kept, flipped] = flip_odds;
                let mut rows = vec![0usize; given.len() + 1];
                table.differences(given).for_each(|(_, flips)| rows[flips] += 1);
                let mass =
                    |(flips, rows)| kept.pow(given.len() - flips) * flipped.pow(flips) * rows;
                rows.into_iter().enumerate().map(mass).sum()
            }
        }
    }

    /// For each bit set of `literals`, the mass of the points at which just those hold.
    pub fn agreements(&self, literals: &[Literal]) -> Vec<UBig> {
        let mut masses = vec![UBig::ZERO; 1 << literals.len()];
        match self {
            Self::Region(region) => {
                for (set, mass) in masses.iter_mut().enumerate() {
                    let given = literals.iter().enumerate();
                    let given = given.map(|(at, &l)| if set >> at & 1 == 1 { l } else { !l });
                    *mass = region.mass(&given.collect::<Vec<_>>());
                }
            }
            Self::Table(table) => {
                for row in table.matching(&[]).map(|row| &table.rows[row]) {
                    let holds = literals.iter().map(|l| row[l.feature] != l.negated);
                    masses[holds.rfold(0, |set, holds| set << 1 | usize::from(holds))] += 1u8;
                }
            }
        }
        masses
    }

    /// The steps of [`agreements`](Self::agreements) for so many `literals`, on short numbers.
    pub fn agreement_steps(&self, literals: usize) -> f64 {
        match self {
            Self::Region(_) => libm::exp2(literals as f64) * self.exact_steps(),
            Self::Table(table) => (table.rows.len() * (4 + literals)) as f64,
        }
    }

    /// Whether [`mass`](Self::mass) fits in memory.
    pub fn has_room(&self) -> bool {
        !matches!(self, Self::Region(region) if !region.has_room())
    }

    /// The steps of [`mass`](Self::mass), on short numbers.
    pub fn exact_steps(&self) -> f64 {
        self.size() as f64 * if matches!(self, Self::Region(_)) { 60.0 } else { 2.0 }
    }

    /// The chance of a region, or the number of rows.
    pub fn float_mass(&self) -> f64 {
        match self {
            Self::Region(region) => region.float_masses(&region.chances())[region.root],
            Self::Table(table) => table.count(&[]) as f64,
        }
    }

    /// No point has a smaller share of the whole.
    pub fn least_share(&self) -> f64 {
        match self {
            Self::Region(region) => region.chances().iter().map(|p| p[0].min(p[1])).product(),
            Self::Table(table) => 1.0 / table.rows.len().max(1) as f64,
        }
    }

    /// No point exposes more literals.
    pub fn most_exposed(&self, negations: bool) -> usize {
        match self {
            Self::Region(region) => region.probabilities.len(),
            Self::Table(table) => {
                let exposed = |row: &Vec<bool>| row.iter().filter(|&&v| negations || !v).count();
                table.rows.iter().map(exposed).max().unwrap_or(0)
            }
        }
    }

    /// Whether all of `given` hold at some point.
    pub fn meets(&self, given: &[Literal]) -> bool {
        match self {
            Self::Region(region) => region.meets(given),
            Self::Table(table) => table.matching(given).next().is_some(),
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

    /// The steps of one pass over the points.
    pub fn size(&self) -> usize {
        match self {
            Self::Region(region) => region.nodes.len() + region.probabilities.len(),
            Self::Table(table) => 1 + table.rows.len() / 16,
        }
    }
}
