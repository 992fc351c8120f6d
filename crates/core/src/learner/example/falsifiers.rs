//! Which of 64 examples falsify each clause, for the learners that keep a number for every clause.

use crate::boolean::ClauseSpace;
use crate::examples::Examples;

/// The most clauses for such a learner. At up to 26 bytes each, that is 260 MB for a thread.
pub(super) const MAX_CLAUSES: u64 = 10_000_000;

/// The number of clauses in `space`.
///
/// # Panics
/// If that is above [`MAX_CLAUSES`], which the learner has told its caller.
pub(super) fn count(space: &ClauseSpace) -> usize {
    let count = u64::try_from(space.count()).ok().filter(|&count| count <= MAX_CLAUSES);
    count.expect("the space is within the learner's `max_clauses`") as usize
}

/// For each of [`ClauseSpace::clauses`] in turn, the examples of `word` that falsify it.
pub(super) fn falsifiers(space: &ClauseSpace, examples: &Examples, word: usize) -> Vec<u64> {
    let literals: Vec<u64> = space.literals().map(|l| examples.falsifying(l)[word]).collect();
    let mut all = Vec::new();
    if space.k > 0 {
        extend(u64::MAX, &literals, 1 + usize::from(space.negations), space.k, &mut all);
    }
    all
}

/// Lists what a clause becomes with 1 to `most` of `literals`, which has `signs` for each feature.
fn extend(clause: u64, literals: &[u64], signs: usize, most: usize, all: &mut Vec<u64>) {
    if most == 1 {
        return all.extend(literals.iter().map(|literal| clause & literal));
    }
    for (i, literal) in literals.iter().enumerate() {
        all.push(clause & literal);
        extend(
            clause & literal,
            &literals[(i + 1).next_multiple_of(signs)..],
            signs,
            most - 1,
            all,
        );
    }
}
