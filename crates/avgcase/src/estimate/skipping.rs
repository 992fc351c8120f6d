//! Following the few clauses that outlive the first words of training examples.
//!
//! Under noise even the target's own clauses die, but only at a flip, which may take thousands of
//! examples. An example can kill a clause only if it agrees on the clause's core literals, so the
//! history skips all others. Then the work no longer grows as the noise shrinks.

use std::ops::ControlFlow;

use super::distribution::Conditional;
use super::history::History;
use super::survivors::{Death, each_survivor, first_words};

/// Skipping must leave at most this share of the positive examples to be worth its cost.
const WORTH_SKIPPING: f64 = 0.5;
/// About the steps of the first word.
const HEAD_START: usize = 2000;

/// Living clauses that have the same core literals.
struct LivingClauses<'a> {
    /// The vertices of those literals.
    core: Vec<usize>,
    /// The other vertices of each clause.
    free: Vec<Vec<usize>>,
    /// The training examples that agree on `core`, once they are needed.
    cause: Option<Conditional<'a>>,
}

/// Draws the first words of examples, and tells whether more follow.
pub(super) fn outlasts_first_words(history: &mut History<'_>) -> bool {
    history.word(first_words(history) - 1).is_some() && !history.ended
}

/// Once [`outlasts_first_words`] holds: when the last clause that rejects the test example dies,
/// or `after` if that is later.
pub(super) fn last_death(history: &mut History<'_>, after: u64) -> Death {
    let start = history.steps;
    let (mut last, mut groups) = after_first_words(history, after);
    let space = history.space;
    while !groups.is_empty() {
        if history.ended {
            return None;
        }
        // Preparing to skip waits until it is no dearer than the work so far, so at worst it
        // doubles that.
        let preparing = groups.len() * space.training.conditioning_steps();
        if groups[0].cause.is_none() && history.steps - start + HEAD_START >= preparing {
            for group in &mut groups {
                let literals = Vec::from_iter(group.core.iter().map(|&v| history.core[v]));
                group.cause = Some(space.training.given(&literals));
            }
            history.steps += preparing;
        }
        let causes: Option<Vec<_>> = groups.iter().map(|group| group.cause.as_ref()).collect();
        let causes = causes.filter(|causes| {
            let mass: f64 = causes.iter().map(|cause| cause.mass).sum();
            mass <= WORTH_SKIPPING * space.any_training.mass
        });
        history.steps += groups.iter().map(|group| 4 + 4 * group.free.len()).sum::<usize>();

        let (agreements, times) = history.next_word(causes.as_deref());
        let agreeing = |lanes: u64, vertices: &[usize]| {
            vertices.iter().fold(lanes, |lanes, &vertex| lanes & agreements[vertex])
        };
        groups.retain_mut(|group| {
            let on_core = agreeing(u64::MAX, &group.core);
            group.free.retain(|free| {
                let death = times.get(agreeing(on_core, free).trailing_zeros() as usize);
                last = death.map_or(last, |&death| last.max(death));
                death.is_none()
            });
            !group.free.is_empty()
        });
    }
    Some(last)
}

/// The last death within the first words, and the clauses that outlive them.
fn after_first_words<'a>(history: &mut History<'_>, after: u64) -> (u64, Vec<LivingClauses<'a>>) {
    let (core_vertices, mut last) = (history.core.len(), after);
    let mut groups: Vec<LivingClauses<'a>> = Vec::new();
    history.paused = true;
    each_survivor(history, after, |death, clause| {
        let (core, free) = clause.split_at(clause.partition_point(|&v| v < core_vertices));
        // Clauses come in the order of a dictionary, so those of one group come together.
        match (death, groups.last_mut()) {
            (Some(death), _) => last = last.max(death),
            (None, Some(group)) if group.core == core => group.free.push(free.to_vec()),
            (None, _) => groups.push(LivingClauses {
                core: core.to_vec(),
                free: vec![free.to_vec()],
                cause: None,
            }),
        }
        ControlFlow::Continue(if groups.is_empty() { last } else { u64::MAX })
    });
    history.paused = false;
    history.steps += groups.iter().map(|group| 40 * (1 + group.free.len())).sum::<usize>();
    (last, groups)
}
