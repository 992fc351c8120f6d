//! The runs so far. No subset is run twice, and none past the budget.

use std::collections::{BTreeMap, HashMap};

use super::subset::{Subset, from_point, to_point};
use super::tester::{Options, Outcome, Stop, Tester};

/// Why exploring breaks off.
pub(super) enum Break {
    /// It has found what it looks for.
    Failure,
    Stop(Stop),
}

impl From<Stop> for Break {
    fn from(stop: Stop) -> Self {
        Self::Stop(stop)
    }
}

/// What has been asked, and the means to ask more.
///
/// The search asks one question at a time. Spare jobs run the questions that it expects to ask
/// next, and their answers wait unseen until it does, as do those of a state file. So it takes
/// the same path with any number of jobs, and after any interruption.
pub(super) struct Runs<'a> {
    pub tester: &'a mut dyn Tester,
    jobs: usize,
    budget: usize,
    /// The runs that the tester has finished.
    pub made: usize,
    unseen: BTreeMap<Subset, Outcome>,
    seen: HashMap<Subset, Outcome>,
    /// The subsets that were seen to pass, in order.
    pub passes: Vec<Subset>,
    /// Likewise those that failed.
    pub failures: Vec<Subset>,
}

impl<'a> Runs<'a> {
    pub fn new(tester: &'a mut dyn Tester, options: Options) -> Self {
        let unseen =
            options.earlier.iter().map(|(run, outcome)| (from_point(run), *outcome)).collect();
        let (jobs, budget, seen) = (options.jobs.max(1), options.max_runs, HashMap::new());
        Self {
            tester,
            jobs,
            budget,
            made: 0,
            unseen,
            seen,
            passes: Vec::new(),
            failures: Vec::new(),
        }
    }

    /// Whether `subset` fails when it is run, unless it cannot be tested. `next` are the likely
    /// next questions.
    pub fn ask(
        &mut self,
        subset: &Subset,
        next: impl Iterator<Item = Subset>,
    ) -> Result<Option<bool>, Stop> {
        let batch = self.batch(subset, next);
        self.answer(subset, batch)
    }

    /// Like [`ask`](Self::ask), but takes it that a part of a passing run passes.
    pub fn infer(
        &mut self,
        subset: &Subset,
        next: impl Iterator<Item = Subset>,
    ) -> Result<Option<bool>, Stop> {
        if self.is_cleared(subset) {
            return Ok(Some(false));
        }
        let batch = self.batch(subset, next.filter(|other| !self.is_cleared(other)));
        self.answer(subset, batch)
    }

    /// The outcome of `subset`, if it has been asked.
    pub fn outcome(&self, subset: &Subset) -> Option<Outcome> {
        self.seen.get(subset).copied()
    }

    /// Whether `subset` lies inside a passing run.
    pub fn is_cleared(&self, subset: &Subset) -> bool {
        self.outcome(subset) == Some(Outcome::Pass)
            || self.passes.iter().any(|pass| subset.is_subset(pass))
    }

    /// How many subsets have been seen to have `outcome`.
    pub fn count(&self, outcome: Outcome) -> usize {
        self.seen.values().filter(|&&seen| seen == outcome).count()
    }

    /// Looks at the answers that were never asked for.
    pub fn see_all(&mut self) {
        std::mem::take(&mut self.unseen).into_iter().for_each(|(s, outcome)| self.see(s, outcome));
    }

    /// What to run in order to answer for `subset`: nothing, if it has been run.
    fn batch(&self, subset: &Subset, mut next: impl Iterator<Item = Subset>) -> Vec<Subset> {
        let is_new = |s: &Subset| !self.seen.contains_key(s) && !self.unseen.contains_key(s);
        let room = if is_new(subset) { self.jobs.min(self.budget - self.made) } else { 0 };
        let mut batch = Vec::from_iter((room > 0).then(|| subset.clone()));
        while batch.len() < room
            && let Some(other) = next.find(|other| is_new(other) && !batch.contains(other))
        {
            batch.push(other);
        }
        batch
    }

    fn answer(&mut self, subset: &Subset, batch: Vec<Subset>) -> Result<Option<bool>, Stop> {
        if !batch.is_empty() {
            let outcomes = self.tester.run(&Vec::from_iter(batch.iter().map(to_point)));
            self.made += outcomes.iter().flatten().count();
            self.unseen
                .extend(batch.into_iter().zip(&outcomes).filter_map(|(s, o)| Some((s, (*o)?))));
            if outcomes.contains(&None) {
                return Err(Stop::Interrupted);
            }
        }
        if let Some((subset, outcome)) = self.unseen.remove_entry(subset) {
            self.see(subset, outcome);
        }
        self.outcome(subset).map(Outcome::fails).ok_or(Stop::MaxRuns)
    }

    fn see(&mut self, subset: Subset, outcome: Outcome) {
        match outcome.fails() {
            Some(true) => self.failures.push(subset.clone()),
            Some(false) => self.passes.push(subset.clone()),
            None => {}
        }
        self.seen.insert(subset, outcome);
    }
}
