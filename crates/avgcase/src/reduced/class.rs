//! Whether the target is a k-CNF, however it is written.

use boolearn_core::boolean::Literal;

use super::Reduced;

/// The most steps of the search. Past them the target is not known to be in the class.
const MAX_STEPS: usize = 100_000_000;

impl Reduced {
    /// Whether every negative example falsifies a clause that no positive example falsifies.
    ///
    /// It takes a negative example, finds such a clause, and removes all that this one rejects.
    /// So the work follows the length of the target as a k-CNF, not the size of D₀.
    pub fn in_class(&self) -> bool {
        let mut negatives = self.core.negative.clone();
        let mut steps = MAX_STEPS;
        while let Some(point) = negatives.nearest(&[], &[]) {
            let exposed: Vec<Literal> = self.exposed(&point).collect();
            let mut clause = Vec::new();
            if !self.lengthen_until_implied(&mut clause, &exposed, &mut steps) {
                return false;
            }
            clause.sort_unstable();
            negatives.exclude(&clause);
            steps = steps.saturating_sub(4 * negatives.size() * clause.len());
        }
        true
    }

    /// Adds literals of `exposed` to `clause`, up to k, until no positive example falsifies it.
    fn lengthen_until_implied(
        &self,
        clause: &mut Vec<Literal>,
        exposed: &[Literal],
        steps: &mut usize,
    ) -> bool {
        let Some(left) = steps.checked_sub(self.core.positive.size()) else { return false };
        *steps = left;
        let start = clause.len();
        loop {
            let full = clause.len() == self.space.k;
            let wanted = if full { &[] } else { exposed };
            let Some(positive) = self.core.positive.nearest(clause, wanted) else { return true };
            // The clause must gain a literal at which this example differs.
            let options =
                wanted.iter().filter(|literal| positive[literal.feature] == literal.negated);
            let options: Vec<Literal> = options.copied().collect();
            if let [only] = options[..] {
                clause.push(only);
                continue;
            }
            for literal in options {
                clause.push(literal);
                if self.lengthen_until_implied(clause, exposed, steps) {
                    return true;
                }
                clause.pop();
            }
            clause.truncate(start);
            return false;
        }
    }
}
