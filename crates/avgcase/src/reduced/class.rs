//! Whether the target is a k-CNF, however it is written.

use boolearn_core::boolean::{ClauseSpace, Formula, Literal};

use super::source::Reduced;

/// The most steps of the search. Past them the target is not known to be in the class.
const MAX_STEPS: usize = 100_000_000;

/// Whether `target` is a conjunction of clauses of `space` as it stands.
pub(crate) fn is_written_in(target: &Formula, space: ClauseSpace) -> bool {
    let is_literal = |formula: &Formula| match formula {
        Formula::Not(inner) => space.negations && matches!(**inner, Formula::Feature(_)),
        _ => matches!(formula, Formula::Feature(_)),
    };
    match target {
        Formula::And(parts) => parts.iter().all(|part| is_written_in(part, space)),
        Formula::Or(parts) => (1..=space.k).contains(&parts.len()) && parts.iter().all(is_literal),
        _ => is_literal(target),
    }
}

impl Reduced {
    /// Whether every negative example falsifies a clause that no positive example falsifies.
    ///
    /// It takes a negative example, finds such a clause, and removes all that this one rejects.
    /// So the work follows the length of the target as a k-CNF, not the size of D₀.
    pub fn in_class(&self) -> bool {
        if !self.core.positive.meets(&[]) {
            // D₀ itself is the only candidate, and it accepts an example that exposes nothing.
            let always_exposes =
                self.empty_clause || (self.space.negations && !self.free.is_empty());
            return always_exposes || !self.core.negative.meets(&[]);
        }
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
