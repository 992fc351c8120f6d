//! Drawing examples of one class directly, however rare the class is.

use rand::RngExt;

use super::coin::Coin;
use super::{Class, Examples, Independent, Source, SourceError};
use crate::Stream;
use crate::boolean::{Diagram, Point};

/// Draws examples of a [`Class`] from a [`Source`].
#[derive(Clone, Debug)]
pub struct Sampler<'a> {
    features: usize,
    ln_chance: f64,
    method: Method<'a>,
}

#[derive(Clone, Debug)]
enum Method<'a> {
    Walk(Walk<'a>),
    Pick(Vec<(&'a Point, bool)>),
}

impl<'a> Sampler<'a> {
    /// Prepares to draw from `source`, on the condition that the example belongs to `class`.
    pub fn new(source: &'a Source, class: Class) -> Result<Self, SourceError> {
        source.require(class)?;
        let (ln_chance, method) = match source {
            Source::Independent(source) => {
                let (ln_chance, walk) = Walk::new(source, class);
                (ln_chance, Method::Walk(walk))
            }
            Source::Rows(rows) => {
                let kept: Vec<_> = rows.iter().filter(|(_, label)| class.admits(*label)).collect();
                (libm::log(kept.len() as f64 / rows.iter().len() as f64), Method::Pick(kept))
            }
        };
        Ok(Self { features: source.features(), ln_chance, method })
    }

    /// The logarithm of the chance that an example of the source belongs to the class.
    pub(super) fn ln_chance(&self) -> f64 {
        self.ln_chance
    }

    /// `count` independent examples. A longer draw from the same stream starts with the same ones.
    pub fn draw(&self, count: usize, stream: &mut Stream) -> Examples {
        match &self.method {
            Method::Walk(walk) => {
                let mut groups = Default::default();
                Examples::by_words(self.features, count, |_, values| {
                    walk.draw_word(values, &mut groups, stream)
                })
            }
            Method::Pick(rows) => {
                let pick = || rows[stream.random_range(0..rows.len() as u64) as usize];
                Examples::from_rows(self.features, count, std::iter::repeat_with(pick))
            }
        }
    }
}

/// Examples go down the target's diagram. At each node they take a branch with its chance
/// given that they will end in the class, so none is ever rejected.
#[derive(Clone, Debug)]
struct Walk<'a> {
    diagram: &'a Diagram,
    /// For each node, whether an example takes the high branch.
    branches: Vec<Coin>,
    /// For each feature, whether it is true where no node tests it.
    untested: Vec<Coin>,
    /// The features that no node tests, each with its coin.
    irrelevant: Vec<(usize, Coin)>,
}

/// The lanes of a word that have reached each node.
type Groups = Vec<(usize, u64)>;

impl<'a> Walk<'a> {
    /// The logarithm of the chance of `class`, and the walk that ends in it.
    fn new(source: &'a Independent, class: Class) -> (f64, Self) {
        let (diagram, probabilities) = (source.diagram(), source.probabilities());
        // Logarithms, because a class may be rarer than the smallest float.
        let leaf = |label| (if class.admits(label) { 0.0 } else { f64::NEG_INFINITY }, 0.0);
        let nodes = diagram.fold([leaf(false), leaf(true)], |feature, &(low, _), &(high, _)| {
            let p = &probabilities[feature];
            if low == high {
                return (low, p.to_f64());
            }
            let low = low + libm::log(p.complement().to_f64());
            let high = high + libm::log(p.to_f64());
            if low == high {
                return (low + std::f64::consts::LN_2, 0.5);
            }
            let either = low.max(high) + libm::log1p(libm::exp(-(low - high).abs()));
            (either, libm::exp(high - either))
        });
        let mut relevant = vec![false; probabilities.len()];
        diagram.order().iter().for_each(|&feature| relevant[feature] = true);
        let untested: Vec<Coin> = probabilities.iter().map(|p| Coin::new(p.to_f64())).collect();
        let coins = untested.iter().copied().enumerate();
        let walk = Self {
            diagram,
            branches: nodes.iter().map(|&(_, branch)| Coin::new(branch)).collect(),
            irrelevant: coins.filter(|&(feature, _)| !relevant[feature]).collect(),
            untested,
        };
        (nodes[diagram.root()].0, walk)
    }

    /// Draws 64 examples into `values` and returns their labels.
    fn draw_word(&self, values: &mut [u64], groups: &mut [Groups; 2], stream: &mut Stream) -> u64 {
        let [here, next] = groups;
        here.clear();
        here.push((self.diagram.root(), u64::MAX));
        for &feature in self.diagram.order() {
            let mut untested = 0;
            for (at, lanes) in here.drain(..) {
                match self.diagram.node(at) {
                    Some(node) if node.feature == feature => {
                        let high = self.branches[at].toss(lanes, stream);
                        values[feature] |= high;
                        join(next, node.high, high);
                        join(next, node.low, lanes & !high);
                    }
                    _ => {
                        untested |= lanes;
                        join(next, at, lanes);
                    }
                }
            }
            values[feature] |= self.untested[feature].toss(untested, stream);
            std::mem::swap(here, next);
        }
        // A copy can stay in registers.
        let mut local = stream.clone();
        for &(feature, coin) in &self.irrelevant {
            values[feature] = coin.toss(u64::MAX, &mut local);
        }
        *stream = local;
        here.iter().find(|(leaf, _)| *leaf == 1).map_or(0, |&(_, lanes)| lanes)
    }
}

fn join(groups: &mut Groups, node: usize, lanes: u64) {
    match groups.iter_mut().find(|(known, _)| *known == node) {
        Some((_, group)) => *group |= lanes,
        None if lanes != 0 => groups.push((node, lanes)),
        None => {}
    }
}
