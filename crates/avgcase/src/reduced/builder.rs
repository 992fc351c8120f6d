//! Making a decision diagram.

use boolearn_core::boolean::Node;
use rustc_hash::FxHashMap;

/// The leaves test no feature, so they come after every one.
pub(super) const LEAVES: [Node; 2] =
    [Node { feature: usize::MAX, low: 0, high: 0 }, Node { feature: usize::MAX, low: 1, high: 1 }];

/// Makes each node once, so that equal functions get equal numbers.
#[derive(Default)]
pub(super) struct DiagramBuilder {
    decisions: Vec<Node>,
    numbers: FxHashMap<(usize, usize, usize), usize>,
}

impl DiagramBuilder {
    pub fn node(&mut self, feature: usize, low: usize, high: usize) -> usize {
        if low == high {
            return low;
        }
        *self.numbers.entry((feature, low, high)).or_insert_with(|| {
            self.decisions.push(Node { feature, low, high });
            self.decisions.len() + 1
        })
    }

    /// The leaves and the nodes that `root` reaches, and the place of `root` among them.
    pub fn finish(self, root: usize) -> (Vec<Node>, usize) {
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
        (nodes, numbers[root])
    }
}
