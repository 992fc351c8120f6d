//! Making the decision diagram of a [`Region`].

use boolearn_core::Probability;
use boolearn_core::boolean::Node;
use rustc_hash::FxHashMap;

use super::region::{LEAVES, Region};

/// Makes each node once, so that equal functions get equal numbers.
#[derive(Default)]
pub(super) struct Builder {
    decisions: Vec<Node>,
    numbers: FxHashMap<(usize, usize, usize), usize>,
}

impl Builder {
    pub fn node(&mut self, feature: usize, low: usize, high: usize) -> usize {
        if low == high {
            return low;
        }
        *self.numbers.entry((feature, low, high)).or_insert_with(|| {
            self.decisions.push(Node { feature, low, high });
            self.decisions.len() + 1
        })
    }

    pub fn section(&mut self, region: &Region, values: &[Option<bool>]) -> usize {
        let numbers = region.fold([0, 1], |feature, &low, &high| match values[feature] {
            Some(true) => high,
            Some(false) => low,
            None => self.node(feature, low, high),
        });
        numbers[region.root]
    }

    /// Keeps the nodes that `root` reaches.
    pub fn finish(self, root: usize, probabilities: Vec<Probability>) -> Region {
        let mut reached = vec![false; self.decisions.len() + 2];
        reached[root] = true;
        for (index, node) in self.decisions.iter().enumerate().rev() {
            if reached[index + 2] {
                (reached[node.low], reached[node.high]) = (true, true);
            }
        }
        let (mut nodes, mut numbers) = (LEAVES.to_vec(), vec![0, 1]);
        for (node, &reached) in self.decisions.iter().zip(&reached[2..]) {
            numbers.push(nodes.len());
            if reached {
                nodes.push(Node { low: numbers[node.low], high: numbers[node.high], ..*node });
            }
        }
        Region::new(nodes, numbers[root], probabilities)
    }
}
