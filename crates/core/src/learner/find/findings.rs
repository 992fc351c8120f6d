//! What the runs prove, and what they leave open.

use std::ops::ControlFlow;

use super::knowledge::Knowledge;
use super::largest::Largest;
use super::subset::{Subset, size, to_point, without};
use super::tester::{Outcome, Stop};
use crate::boolean::Point;

/// The subsets that stay open are counted up to this many.
const MAX_OPEN: usize = 10_000;
/// The most contradictions that are kept.
const MAX_CONTRADICTIONS: usize = 5;

/// The result of a search.
#[derive(Debug)]
#[non_exhaustive]
pub struct Findings {
    /// From the smallest, and then in the order of the items.
    pub sets: Vec<FailingSet>,
    /// Each is a failing run and a passing run that contains it.
    pub contradictions: Vec<(Point, Point)>,
    /// The smallest failing run that the search had no time to shrink.
    pub unexplained: Option<Point>,
    /// Where a further set could hide.
    pub open: Open,
    /// Why the search ended early, if it did.
    pub stop: Option<Stop>,
    /// How many runs were made, not counting the earlier ones.
    pub runs: usize,
    /// How many of all runs had each outcome.
    pub outcomes: [(Outcome, usize); 4],
}

/// A set that fails, and that the search could not make smaller.
#[derive(Debug)]
#[non_exhaustive]
pub struct FailingSet {
    /// Its items.
    pub items: Point,
    /// If the set itself could not be tested, how many supersets that are one larger failed.
    pub witnesses: Option<usize>,
    /// The items without which the set is not known to pass.
    pub doubtful: Point,
}

/// The largest subsets that contain no set and yet lie inside no passing run.
#[derive(Debug, Default)]
#[non_exhaustive]
pub struct Open {
    /// How many could not be tested.
    pub untestable: usize,
    /// How many others there are.
    pub others: usize,
    /// Whether there may be more than were counted.
    pub is_partial: bool,
    /// One of them.
    pub example: Option<Point>,
}

impl FailingSet {
    /// Whether the runs show that the set fails and needs each of its items.
    pub fn is_confirmed(&self) -> bool {
        self.witnesses.is_none() && self.doubtful.count_ones() == 0
    }
}

impl Open {
    /// Whether there is none.
    pub fn is_empty(&self) -> bool {
        self.example.is_none() && !self.is_partial
    }
}

impl Findings {
    /// Whether the sets are proved to be all the minimal ones, given that failure is monotone.
    pub fn is_complete(&self) -> bool {
        self.sets.iter().all(FailingSet::is_confirmed)
            && self.open.is_empty()
            && self.contradictions.is_empty()
    }

    pub(super) fn of(mut known: Knowledge, unexplained: &[Subset], stop: Option<Stop>) -> Self {
        known.sets.sort_by_cached_key(|set| (size(set), Vec::from_iter(set.ones())));
        Self {
            sets: known.sets.iter().map(|set| failing_set(&known, set)).collect(),
            contradictions: contradictions(&known)
                .iter()
                .map(|(f, p)| (to_point(f), to_point(p)))
                .collect(),
            unexplained: unexplained.iter().min_by_key(|run| size(run)).map(to_point),
            stop,
            runs: known.runs.made,
            outcomes: Outcome::ALL.map(|outcome| (outcome, known.runs.count(outcome))),
            open: open(&mut known),
        }
    }
}

fn failing_set(known: &Knowledge, set: &Subset) -> FailingSet {
    let has_failed = |subset: &Subset| known.runs.outcome(subset) == Some(Outcome::Fail);
    let is_needed = |&item: &usize| {
        let rest = without(set, &[item]);
        // A failure with no items says nothing of this one: the command may need an argument.
        known.runs.is_cleared(&rest) && (rest.is_clear() || !has_failed(&rest))
    };
    FailingSet {
        items: to_point(set),
        witnesses: (!has_failed(set)).then(|| known.witnesses(set)),
        doubtful: to_point(&without(set, &Vec::from_iter(set.ones().filter(is_needed)))),
    }
}

/// The smallest contradictions, without those whose failing run contains the items of another.
fn contradictions(known: &Knowledge) -> Vec<(Subset, Subset)> {
    let mut failures = Vec::from_iter(&known.runs.failures);
    failures.sort_by_key(|run| size(run));
    let mut found: Vec<(Subset, Subset)> = Vec::new();
    for failure in failures {
        let is_known = found.iter().any(|(f, _)| !f.is_clear() && f.is_subset(failure));
        if found.len() < MAX_CONTRADICTIONS && !is_known {
            let around = known.runs.passes.iter().filter(|pass| failure.is_subset(pass));
            found
                .extend(around.min_by_key(|pass| size(pass)).map(|p| (failure.clone(), p.clone())));
        }
    }
    found
}

fn open(known: &mut Knowledge) -> Open {
    let mut open = Open::default();
    let largest = Largest::avoiding(&known.sets, known.items);
    let is_whole = largest.each(&mut known.stream, &mut |subset| {
        if !known.runs.is_cleared(subset) {
            match known.runs.outcome(subset).map(Outcome::fails) {
                Some(None) => open.untestable += 1,
                _ => open.others += 1,
            }
            open.example.get_or_insert_with(|| to_point(subset));
        }
        let is_enough = open.untestable + open.others == MAX_OPEN;
        if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    Open { is_partial: !is_whole, ..open }
}
