//! The search's main loop: explain each failure by a set, then look for a failure without one.

use super::explore::Explorer;
use super::findings::Findings;
use super::knowledge::Knowledge;
use super::largest::Largest;
use super::runs::Runs;
use super::shrink::SEVERAL;
use super::subset::{Subset, everything, size, to_point, with, without};
use super::tester::{Event, Options, Outcome, Stop, Tester};

/// The search gives up once this many sets have turned up inside passing runs, though they failed.
const MAX_CONTRADICTED: usize = 3;
/// How many failing supersets are sought in the end for a set that cannot be tested.
const WITNESSES: usize = 6;
/// How many sets are spot-checked.
const CHECKED_SETS: usize = 8;
/// How many items are tried alone when the command fails with none.
const CHECKED_ITEMS: usize = 4;

struct Search<'a> {
    known: Knowledge<'a>,
    explorer: Explorer,
    /// The failing runs that contain no set and lie inside no passing run.
    unexplained: Vec<Subset>,
    /// How many of the passes and failures have been held against the sets.
    reviewed: (usize, usize),
    contradicted: usize,
}

/// Searches the subsets of `items` items.
///
/// It ends because each round finds a set, withdraws one for good, or explores a new subset.
pub fn search(items: usize, options: Options, tester: &mut dyn Tester) -> Findings {
    let mut search = Search {
        known: Knowledge::new(items, Runs::new(tester, options)),
        explorer: Explorer::default(),
        unexplained: Vec::new(),
        reviewed: (0, 0),
        contradicted: 0,
    };
    let stop = search.go().err();
    search.known.runs.see_all();
    search.review();
    Findings::of(search.known, &search.unexplained, stop)
}

impl Search<'_> {
    fn go(&mut self) -> Result<(), Stop> {
        self.known.runs.ask(
            &Subset::with_capacity(self.known.items),
            [everything(self.known.items)].into_iter(),
        )?;
        let mut next_check = CHECKED_SETS;
        loop {
            // A flaky command yields sets without end, so the checks cannot wait for the last.
            if self.known.sets.len() >= next_check {
                next_check *= 2;
                self.spot_check()?;
            }
            self.review();
            if self.contradicted >= MAX_CONTRADICTED {
                return Err(Stop::Contradictions);
            }
            if let Some(failure) = self.unexplained.iter().min_by_key(|run| size(run)) {
                let set = self.known.shrink(failure.clone())?;
                self.adopt(set);
            } else if !self.explorer.explore_some(&mut self.known)? && self.survives_doubt()? {
                return Ok(());
            }
        }
    }

    /// Brings the sets and the unexplained failures up to date with the runs. Says whether
    /// everything still stands explained.
    fn review(&mut self) -> bool {
        let Runs { passes, failures, .. } = &self.known.runs;
        let new_passes = &passes[self.reviewed.0..];
        let is_refuted = |set: &&Subset| new_passes.iter().any(|pass| set.is_subset(pass));
        let refuted: Vec<Subset> = self.known.sets.iter().filter(is_refuted).cloned().collect();
        self.unexplained.extend_from_slice(&failures[self.reviewed.1..]);
        self.reviewed = (passes.len(), failures.len());
        for set in &refuted {
            self.contradicted += usize::from(self.known.runs.outcome(set) == Some(Outcome::Fail));
            self.withdraw(set);
        }
        self.unexplained.retain(|run| {
            !self.known.sets.iter().any(|set| set.is_subset(run))
                && !self.known.runs.is_cleared(run)
        });
        refuted.is_empty() && self.unexplained.is_empty()
    }

    fn adopt(&mut self, set: Subset) {
        for larger in self.known.sets.extract_if(.., |other| set.is_subset(other)) {
            self.known.runs.tester.hear(Event::Withdrawn(to_point(&larger)));
        }
        self.known.runs.tester.hear(Event::Found(to_point(&set)));
        self.known.sets.push(set);
    }

    fn withdraw(&mut self, set: &Subset) {
        self.known.sets.retain(|other| other != set);
        self.known.withdrawn.insert(set.clone());
        self.unexplained.clone_from(&self.known.runs.failures);
        self.known.runs.tester.hear(Event::Withdrawn(to_point(set)));
    }

    /// Tries to overturn the result, and says whether it stands.
    fn survives_doubt(&mut self) -> Result<bool, Stop> {
        // A set that was found since may be the real cause of the failures that spoke for another.
        for set in self.known.sets.clone() {
            if self.known.runs.outcome(&set) != Some(Outcome::Fail)
                && self.known.seek_witnesses(&set, WITNESSES)? < SEVERAL
            {
                self.withdraw(&set);
                return Ok(false);
            }
        }
        self.spot_check()?;
        self.known.runs.see_all();
        Ok(self.review())
    }

    fn spot_check(&mut self) -> Result<(), Stop> {
        let checks = self.spot_checks();
        for (index, check) in checks.iter().enumerate() {
            self.known.runs.ask(check, checks[index..].iter().cloned())?;
        }
        Ok(())
    }

    /// Subsets whose outcome follows from monotonicity, chosen to expose an item that mends the
    /// failure of another.
    fn spot_checks(&self) -> Vec<Subset> {
        // Each set with as many other items as complete no second set.
        let mut checks: Vec<Subset> = (0..self.known.sets.len().min(CHECKED_SETS))
            .map(|index| {
                let mut others = self.known.sets.clone();
                let set = others.swap_remove(index);
                Largest::avoiding(&others, self.known.items).fill(set)
            })
            .collect();
        // Many tools fail for want of an argument.
        if let Some(none) = self.known.sets.iter().find(|set| set.is_clear()) {
            checks.extend(
                self.known.padding.iter().take(CHECKED_ITEMS).map(|&item| with(none, &[item])),
            );
        }
        // Halves of the largest pass, by each bit of an item's place in it. Of any two of its
        // items, each then runs without the other.
        if let Some(pass) = self.known.runs.passes.iter().max_by_key(|pass| size(pass)) {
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
