//! Drawing the core features of test or training examples, given some literals.

use boolearn_core::Stream;
use boolearn_core::boolean::Literal;
use rand::{Rng, RngExt};

use super::lanes;
use crate::count::members;
use crate::fraction::chances;
use crate::reduced::{Reduced, Region, RowSet, WeightedPoints};

/// A mixture of sets of points whose features are then flipped at random, with masses as floats.
pub(super) struct Distribution<'a> {
    /// Each set, with its weight.
    classes: Vec<(f64, FloatPoints<'a>)>,
    /// The chances that a feature is kept and flipped.
    flip: [f64; 2],
    /// The steps of one [`mass`](Self::mass).
    pub mass_steps: usize,
}

enum FloatPoints<'a> {
    /// With the chances that each feature is false and true.
    Region(&'a Region, Vec<[f64; 2]>),
    Table(&'a RowSet),
}

/// The points of a distribution at which some literals hold.
pub(super) struct Conditional<'a> {
    /// Their mass: a probability, or a number of rows.
    pub mass: f64,
    given: Vec<Literal>,
    /// The ways to draw a point before its flips, each with its [`lanes::thresholds`].
    parts: Vec<(u64, Drawing<'a>)>,
    /// The threshold for the chance of a flip.
    flip: u64,
}

enum Drawing<'a> {
    /// The threshold for the chance that a feature is true at each node and where no node tests it.
    Walk {
        region: &'a Region,
        at_node: Vec<u64>,
        untested: Vec<u64>,
    },
    Pick(Vec<&'a [bool]>),
}

impl<'a> Distribution<'a> {
    /// The examples of `points`, as they are tested.
    pub fn clean(points: &'a WeightedPoints) -> Self {
        Self::new([(1.0, points)], [1.0, 0.0])
    }

    /// The examples that the learner takes for positive: [`Reduced::training`] in floats.
    pub fn training(reduced: &'a Reduced) -> Self {
        let classes = [&reduced.core.positive, &reduced.core.negative];
        let weighted = chances(reduced.noise.label()).into_iter().zip(classes);
        Self::new(weighted, chances(reduced.noise.attribute()))
    }

    fn new(classes: impl IntoIterator<Item = (f64, &'a WeightedPoints)>, flip: [f64; 2]) -> Self {
        let mut mixture = Self { classes: Vec::new(), flip, mass_steps: 0 };
        for (weight, points) in classes.into_iter().filter(|class| class.0 > 0.0) {
            let (points, steps) = match points {
                WeightedPoints::Region(region) => {
                    (FloatPoints::Region(region, region.chances()), points.size())
                }
                // Flips make every row count, so the rows cannot be taken a word at a time.
                WeightedPoints::Table(table) if flip[1] > 0.0 => {
                    (FloatPoints::Table(table), 4 * table.rows.len())
                }
                WeightedPoints::Table(table) => (FloatPoints::Table(table), points.size()),
            };
            mixture.classes.push((weight, points));
            mixture.mass_steps += steps;
        }
        mixture
    }

    /// The steps of one [`given`](Self::given).
    pub fn conditioning_steps(&self) -> usize {
        200 + 8 * self.mass_steps
    }

    /// The steps that flips add to a word of examples, for each feature.
    pub fn flip_steps(&self) -> usize {
        if self.flip[1] > 0.0 { 12 } else { 0 }
    }

    /// The mass of the points at which all of `given` hold.
    pub fn mass(&self, given: &[Literal]) -> f64 {
        let mass = |points: &FloatPoints<'_>| match points {
            FloatPoints::Region(region, chances) => {
                let (chances, factor) = self.posterior(chances, given);
                factor * region.float_masses(&chances)[region.root]
            }
            FloatPoints::Table(table) if self.flip[1] == 0.0 => table.count(given) as f64,
            FloatPoints::Table(table) => {
                let likelihoods = self.likelihoods(given.len());
                table.differences(given).map(|(_, flips)| likelihoods[flips]).sum()
            }
        };
        self.classes.iter().map(|(weight, points)| weight * mass(points)).sum()
    }

    /// The points at which all of `given` hold.
    pub fn given(&self, given: &[Literal]) -> Conditional<'a> {
        let mut parts = Vec::new();
        for (weight, points) in &self.classes {
            match *points {
                FloatPoints::Region(region, ref chances) => {
                    let (chances, factor) = self.posterior(chances, given);
                    let masses = region.float_masses(&chances);
                    let walk = Drawing::walk(region, &chances, &masses);
                    parts.push((weight * factor * masses[region.root], walk));
                }
                FloatPoints::Table(table) => {
                    let by_flips = self.rows_by_flips(table, given).into_iter();
                    parts.extend(by_flips.zip(self.likelihoods(given.len())).map(
                        |(rows, chance)| (weight * chance * rows.len() as f64, Drawing::Pick(rows)),
                    ));
                }
            }
        }
        Conditional {
            mass: parts.iter().map(|part| part.0).sum(),
            given: given.to_vec(),
            parts: lanes::thresholds(parts),
            flip: lanes::threshold(self.flip[1]),
        }
    }

    /// Each feature's chances before its flip, when `given` holds after it (Bayes' rule), and the
    /// chance that `given` holds.
    fn posterior(&self, chances: &[[f64; 2]], given: &[Literal]) -> (Vec<[f64; 2]>, f64) {
        let (mut chances, mut factor) = (chances.to_vec(), 1.0);
        for literal in given {
            let prior = &mut chances[literal.feature];
            let joint = [false, true].map(|value| {
                prior[usize::from(value)] * self.flip[usize::from(value == literal.negated)]
            });
            let holds = joint[0] + joint[1];
            factor *= holds;
            if holds > 0.0 {
                *prior = joint.map(|chance| chance / holds);
            }
        }
        (chances, factor)
    }

    /// The chance that 0, 1, … given ones of so many `literals` are flipped, and no others.
    fn likelihoods(&self, literals: usize) -> Vec<f64> {
        let power = |side: usize, exponent: usize| libm::pow(self.flip[side], exponent as f64);
        (0..=literals).map(|flips| power(0, literals - flips) * power(1, flips)).collect()
    }

    /// The rows that need 0, 1, … flips for all of `given` to hold.
    fn rows_by_flips(&self, table: &'a RowSet, given: &[Literal]) -> Vec<Vec<&'a [bool]>> {
        if self.flip[1] == 0.0 {
            return vec![table.matching(given).map(|row| &table.rows[row][..]).collect()];
        }
        let mut rows = vec![Vec::new(); given.len() + 1];
        table.differences(given).for_each(|(row, flips)| rows[flips].push(row));
        rows
    }
}

impl Conditional<'_> {
    /// Those of `lanes` at which all the given literals hold in `columns`.
    pub fn holding(&self, lanes: u64, columns: &[u64]) -> u64 {
        self.given.iter().fold(lanes, |lanes, &literal| lanes::holding(literal, lanes, columns))
    }

    /// Draws a point for each of `lanes`, and sets its bit in the column of each true feature.
    pub fn draw(&self, lanes: u64, columns: &mut [u64], stream: &mut Stream) {
        if lanes == 0 {
            return;
        }
        let mut undecided = lanes;
        for (threshold, drawing) in &self.parts {
            let chosen = lanes::below(*threshold, undecided, stream);
            drawing.draw(chosen, columns, stream);
            undecided ^= chosen;
        }
        if self.flip > 0 {
            columns.iter_mut().for_each(|column| *column ^= lanes::below(self.flip, lanes, stream));
        }
        // The given features are known to end as they must, and say nothing of the others' flips.
        for literal in &self.given {
            let column = &mut columns[literal.feature];
            *column = if literal.negated { *column & !lanes } else { *column | lanes };
        }
    }
}

impl<'a> Drawing<'a> {
    /// The walk down `region`, whose features have `chances` and whose nodes have `masses`.
    fn walk(region: &'a Region, chances: &[[f64; 2]], masses: &[f64]) -> Self {
        let at_node = region.nodes.iter().zip(masses).map(|(node, mass)| {
            let high = chances.get(node.feature).map_or(0.0, |chances| chances[1]);
            lanes::threshold(high * masses[node.high] / mass)
        });
        let untested = chances.iter().map(|chances| lanes::threshold(chances[1])).collect();
        Self::Walk { region, at_node: at_node.collect(), untested }
    }

    fn draw(&self, lanes: u64, columns: &mut [u64], stream: &mut Stream) {
        match self {
            // Feature by feature, so that the processor can walk several lanes at once.
            Self::Walk { region, at_node, untested } => {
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
            Self::Pick(rows) => {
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
