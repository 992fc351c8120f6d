//! Drawing the core features of one class's examples, given some literals.

use boolearn_core::Stream;
use boolearn_core::boolean::Literal;
use rand::{Rng, RngExt};

use super::lanes;
use crate::count::members;
use crate::reduced::{Population, Region, Table};

/// A population, with its masses as floats.
pub(super) enum Core<'a> {
    /// The chances that each feature is false and true.
    Region(&'a Region, Vec<[f64; 2]>),
    Table(&'a Table),
}

/// The points of a population at which some literals hold.
pub(super) struct Given<'a> {
    /// Their mass: a probability, or a number of rows.
    pub mass: f64,
    way: Way<'a>,
}

enum Way<'a> {
    /// The threshold for the chance that a feature is true at each node and where no node tests it.
    Walk {
        region: &'a Region,
        at_node: Vec<u64>,
        untested: Vec<u64>,
    },
    Pick(Vec<&'a [bool]>),
}

impl<'a> Core<'a> {
    pub fn new(population: &'a Population) -> Self {
        match population {
            Population::Region(region) => Self::Region(region, region.chances()),
            Population::Table(table) => Self::Table(table),
        }
    }

    /// The mass of the points at which all of `given` hold.
    pub fn mass(&self, given: &[Literal]) -> f64 {
        match self {
            Self::Region(region, chances) => {
                let (chances, factor) = conditioned(chances, given);
                factor * region.float_masses(&chances)[region.root]
            }
            Self::Table(table) => table.count(given) as f64,
        }
    }

    /// The points at which all of `given` hold.
    pub fn given(&self, given: &[Literal]) -> Given<'a> {
        match *self {
            Self::Region(region, ref chances) => {
                let (chances, factor) = conditioned(chances, given);
                let masses = region.float_masses(&chances);
                let at_node = region.nodes.iter().zip(&masses).map(|(node, mass)| {
                    let high = chances.get(node.feature).map_or(0.0, |chances| chances[1]);
                    lanes::threshold(high * masses[node.high] / mass)
                });
                let untested = chances.iter().map(|chances| lanes::threshold(chances[1])).collect();
                let way = Way::Walk { region, at_node: at_node.collect(), untested };
                Given { mass: factor * masses[region.root], way }
            }
            Self::Table(table) => {
                let rows: Vec<_> = table.matching(given).map(|row| &table.rows[row][..]).collect();
                Given { mass: rows.len() as f64, way: Way::Pick(rows) }
            }
        }
    }
}

/// The features' chances once `given` holds, and the chance that it does.
fn conditioned(chances: &[[f64; 2]], given: &[Literal]) -> (Vec<[f64; 2]>, f64) {
    let (mut chances, mut factor) = (chances.to_vec(), 1.0);
    for literal in given {
        let value = usize::from(!literal.negated);
        factor *= chances[literal.feature][value];
        chances[literal.feature] = [1.0 - value as f64, value as f64];
    }
    (chances, factor)
}

impl Given<'_> {
    /// Draws a point for each of `lanes`, and sets its bit in the column of each true feature.
    pub fn draw(&self, lanes: u64, columns: &mut [u64], stream: &mut Stream) {
        match &self.way {
            // Feature by feature, so that the processor can walk several lanes at once.
            Way::Walk { region, at_node, untested } => {
                let mut places = [region.root; lanes::COUNT];
                for (feature, column) in columns.iter_mut().enumerate() {
                    for lane in members(lanes) {
                        let at = places[lane];
                        let node = &region.nodes[at];
                        let tested = node.feature == feature;
                        let threshold = if tested { at_node[at] } else { untested[feature] };
                        let value = stream.next_u64() >> 1 < threshold;
                        let next = std::hint::select_unpredictable(value, node.high, node.low);
                        places[lane] = std::hint::select_unpredictable(tested, next, at);
                        *column |= u64::from(value) << lane;
                    }
                }
            }
            Way::Pick(rows) => {
                for lane in members(lanes) {
                    let row = rows[stream.random_range(0..rows.len() as u64) as usize];
                    for (column, &value) in columns.iter_mut().zip(row) {
                        *column |= u64::from(value) << lane;
                    }
                }
            }
        }
    }
}
