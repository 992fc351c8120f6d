//! The search's main loop: explain each failure by a set, then look for a failure without one.

use std::collections::HashSet;

use boolearn_core::Stream;
use rand::SeedableRng;
use rand::seq::SliceRandom;

use super::explore::Terrain;
use super::findings::Findings;
use super::largest::Largest;
use super::runs::{Halt, Runs};
use super::shrink::SEVERAL;
use super::{News, Outcome, Stop, Subset, everything, size, with, without};
use crate::Result;

/// The search gives up once this many sets have turned up inside passing runs, though they failed.
const MAX_CONTRADICTED: usize = 3;
/// How many failing supersets are sought in the end for a set that cannot be tested.
const WITNESSES: usize = 6;
/// How many sets are spot-checked.
const CHECKED_SETS: usize = 8;
/// How many items are tried alone when the command fails with none.
const CHECKED_ITEMS: usize = 4;

pub(super) struct Search<'a> {
    pub items: usize,
    pub runs: Runs<'a>,
    pub stream: Stream,
    /// The failing sets so far. None contains another.
    pub sets: Vec<Subset>,
    /// The sets that were given up. They are not taken again, so that the search cannot circle.
    pub withdrawn: HashSet<Subset>,
    /// The items, in the order in which they are added to a subset that cannot be tested.
    pub padding: Vec<usize>,
    pub terrain: Terrain,
    /// The failing runs that contain no set and lie inside no passing run.
    pub unexplained: Vec<Subset>,
    /// How many of the passes and failures have been held against the sets.
    reviewed: (usize, usize),
    contradicted: usize,
}

/// Searches the subsets of `items` items.
///
/// It ends because each round finds a set, withdraws one for good, or explores a new subset.
pub(crate) fn search(items: usize, runs: Runs) -> Result<Findings> {
    // Any fixed seed serves. Being fixed is what lets a state file replay the search.
    let mut stream = Stream::seed_from_u64(0);
    let mut padding = Vec::from_iter(0..items);
    padding.shuffle(&mut stream);
    let mut search = Search {
        items,
        runs,
        stream,
        sets: Vec::new(),
        withdrawn: HashSet::new(),
        padding,
        terrain: Terrain::default(),
        unexplained: Vec::new(),
        reviewed: (0, 0),
        contradicted: 0,
    };
    let stop = match search.go() {
        Ok(()) => None,
        Err(Halt::Stop(stop)) => Some(stop),
        Err(Halt::Error(error)) => return Err(error),
    };
    search.runs.see_all();
    search.review()?;
    Ok(Findings::of(search, stop))
}

impl Search<'_> {
    fn go(&mut self) -> Result<(), Halt> {
        self.runs.ask(&Subset::with_capacity(self.items), [everything(self.items)].into_iter())?;
        let mut next_check = CHECKED_SETS;
        loop {
            // A flaky command yields sets without end, so the checks cannot wait for the last.
            if self.sets.len() >= next_check {
                next_check *= 2;
                self.spot_check()?;
            }
            self.review()?;
            if self.contradicted >= MAX_CONTRADICTED {
                return Err(Halt::Stop(Stop::Contradictions));
            }
            if let Some(failure) = self.unexplained.iter().min_by_key(|run| size(run)) {
                let set = self.shrink(failure.clone())?;
                self.adopt(set)?;
            } else if !self.explore_some()? && self.survives_doubt()? {
                return Ok(());
            }
        }
    }

    /// Brings the sets and the unexplained failures up to date with the runs. Says whether
    /// everything still stands explained.
    fn review(&mut self) -> Result<bool> {
        let Runs { passes, failures, .. } = &self.runs;
        let new_passes = &passes[self.reviewed.0..];
        let is_refuted = |set: &&Subset| new_passes.iter().any(|pass| set.is_subset(pass));
        let refuted: Vec<Subset> = self.sets.iter().filter(is_refuted).cloned().collect();
        self.unexplained.extend_from_slice(&failures[self.reviewed.1..]);
        self.reviewed = (passes.len(), failures.len());
        for set in &refuted {
            self.contradicted += usize::from(self.runs.outcome(set) == Some(Outcome::Fail));
            self.withdraw(set)?;
        }
        self.unexplained.retain(|run| {
            !self.sets.iter().any(|set| set.is_subset(run)) && !self.runs.is_cleared(run)
        });
        Ok(refuted.is_empty() && self.unexplained.is_empty())
    }

    fn adopt(&mut self, set: Subset) -> Result<()> {
        for larger in self.sets.extract_if(.., |other| set.is_subset(other)) {
            self.runs.lab.announce(News::Withdrawn, &larger)?;
        }
        self.runs.lab.announce(News::Found, &set)?;
        self.sets.push(set);
        Ok(())
    }

    fn withdraw(&mut self, set: &Subset) -> Result<()> {
        self.sets.retain(|other| other != set);
        self.withdrawn.insert(set.clone());
        self.unexplained.clone_from(&self.runs.failures);
        self.runs.lab.announce(News::Withdrawn, set)
    }

    /// Tries to overturn the result, and says whether it stands.
    fn survives_doubt(&mut self) -> Result<bool, Halt> {
        // A set that was found since may be the real cause of the failures that spoke for another.
        for set in self.sets.clone() {
            if self.runs.outcome(&set) != Some(Outcome::Fail)
                && self.seek_witnesses(&set, WITNESSES)? < SEVERAL
            {
                self.withdraw(&set)?;
                return Ok(false);
            }
        }
        self.spot_check()?;
        self.runs.see_all();
        Ok(self.review()?)
    }

    fn spot_check(&mut self) -> Result<(), Halt> {
        let checks = self.spot_checks();
        for (index, check) in checks.iter().enumerate() {
            self.runs.ask(check, checks[index..].iter().cloned())?;
        }
        Ok(())
    }

    /// Subsets whose outcome follows from monotonicity, chosen to expose an item that mends the
    /// failure of another.
    fn spot_checks(&self) -> Vec<Subset> {
        // Each set with as many other items as complete no second set.
        let mut checks: Vec<Subset> = (0..self.sets.len().min(CHECKED_SETS))
            .map(|index| {
                let mut others = self.sets.clone();
                let set = others.swap_remove(index);
                Largest::avoiding(&others, self.items).fill(set)
            })
            .collect();
        // Many tools fail for want of an argument.
        if let Some(none) = self.sets.iter().find(|set| set.is_clear()) {
            checks.extend(self.padding.iter().take(CHECKED_ITEMS).map(|&item| with(none, &[item])));
        }
        // Halves of the largest pass, by each bit of an item's place in it. Of any two of its
        // items, each then runs without the other.
        if let Some(pass) = self.runs.passes.iter().max_by_key(|pass| size(pass)) {
            for bit in (0..).take_while(|bit| 1 << bit < size(pass)) {
                checks.extend([0, 1].map(|side| {
                    let half = pass.ones().enumerate().filter(|(at, _)| at >> bit & 1 == side);
                    without(pass, &half.map(|(_, item)| item).collect::<Vec<_>>())
                }));
            }
        }
        checks
    }
}
