//! What the runs prove, and what they leave open.

use std::ops::ControlFlow;

use super::largest::Largest;
use super::search::Search;
use super::{Outcome, Stop, Subset, size, without};

/// The subsets that stay open are counted up to this many.
const MAX_OPEN: usize = 10_000;
/// The most contradictions that are kept.
const MAX_CONTRADICTIONS: usize = 5;

/// The result of a search.
#[derive(Debug)]
pub(crate) struct Findings {
    /// From the smallest, and then in the order of the items.
    pub(super) sets: Vec<FailingSet>,
    /// Each is a failing run and a passing run that contains it.
    pub(super) contradictions: Vec<(Subset, Subset)>,
    /// The smallest failing run that the search had no time to shrink.
    pub(super) unexplained: Option<Subset>,
    pub(super) open: Open,
    pub stop: Option<Stop>,
    /// The runs that were made now, and not taken from a state file.
    pub(super) runs: usize,
    /// How many of all runs had each outcome.
    pub(super) outcomes: [(Outcome, usize); 4],
}

#[derive(Debug)]
pub(super) struct FailingSet {
    pub items: Subset,
    /// If the set itself could not be tested, how many supersets that are one larger failed.
    pub witnesses: Option<usize>,
    /// The items without which the set is not known to pass.
    pub doubtful: Subset,
}

/// The largest subsets that contain no set and yet lie inside no passing run.
#[derive(Debug, Default)]
pub(super) struct Open {
    pub untestable: usize,
    pub others: usize,
    /// Whether there may be more than were counted.
    pub is_partial: bool,
    pub example: Option<Subset>,
}

impl FailingSet {
    pub fn is_confirmed(&self) -> bool {
        self.witnesses.is_none() && self.doubtful.is_clear()
    }
}

impl Open {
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

    pub(super) fn of(mut search: Search, stop: Option<Stop>) -> Self {
        search.sets.sort_by_cached_key(|set| (size(set), Vec::from_iter(set.ones())));
        let outcomes = [Outcome::Pass, Outcome::Fail, Outcome::Untestable, Outcome::Timeout];
        Self {
            sets: search.sets.iter().map(|set| failing_set(&search, set)).collect(),
            contradictions: contradictions(&search),
            unexplained: search.unexplained.iter().min_by_key(|run| size(run)).cloned(),
            stop,
            runs: search.runs.made,
            outcomes: outcomes.map(|outcome| (outcome, search.runs.count(outcome))),
            open: open(&mut search),
        }
    }
}

fn failing_set(search: &Search, set: &Subset) -> FailingSet {
    let has_failed = |subset: &Subset| search.runs.outcome(subset) == Some(Outcome::Fail);
    let is_needed = |&item: &usize| {
        let rest = without(set, &[item]);
        // A failure with no items says nothing of this one: the command may need an argument.
        search.runs.is_cleared(&rest) && (rest.is_clear() || !has_failed(&rest))
    };
    FailingSet {
        items: set.clone(),
        witnesses: (!has_failed(set)).then(|| search.witnesses(set)),
        doubtful: without(set, &Vec::from_iter(set.ones().filter(is_needed))),
    }
}

/// The smallest contradictions, without those whose failing run contains the items of another.
fn contradictions(search: &Search) -> Vec<(Subset, Subset)> {
    let mut failures = Vec::from_iter(&search.runs.failures);
    failures.sort_by_key(|run| size(run));
    let mut found: Vec<(Subset, Subset)> = Vec::new();
    for failure in failures {
        let is_known = found.iter().any(|(f, _)| !f.is_clear() && f.is_subset(failure));
        if found.len() < MAX_CONTRADICTIONS && !is_known {
            let around = search.runs.passes.iter().filter(|pass| failure.is_subset(pass));
            found
                .extend(around.min_by_key(|pass| size(pass)).map(|p| (failure.clone(), p.clone())));
        }
    }
    found
}

fn open(search: &mut Search) -> Open {
    let mut open = Open::default();
    let largest = Largest::avoiding(&search.sets, search.items);
    let is_whole = largest.each(&mut search.stream, &mut |subset| {
        if !search.runs.is_cleared(subset) {
            match search.runs.outcome(subset).map(Outcome::fails) {
                Some(None) => open.untestable += 1,
                _ => open.others += 1,
            }
            open.example.get_or_insert_with(|| subset.clone());
        }
        let is_enough = open.untestable + open.others == MAX_OPEN;
        if is_enough { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    });
    Open { is_partial: !is_whole, ..open }
}
