//! Looks for a failure that contains no known set, also where large subsets cannot be tested.
//!
//! Such a subset may be untestable by chance, and then nearly any smaller one serves in its place.
//! Or it holds an *obstacle*, such as two items that clash or a patch that lacks its base, and then
//! only the subsets without one of the obstacle's items do.

use std::collections::HashSet;
use std::iter::empty;
use std::ops::ControlFlow;

use rand::RngExt;

use super::knowledge::Knowledge;
use super::largest::Largest;
use super::narrow::{Question, narrow};
use super::subset::{Subset, size, with, without};
use super::tester::{Break, Event, Stop};

/// How many subsets are lined up at once, for spare jobs to work ahead on.
const LINE: usize = 64;
/// Once this many have shown no failure, the sets seem all found and the proof is sized up.
const LULL: usize = 8;
/// A proof is long if it takes this many runs, and twice as many as there have been.
const LONG_PROOF: usize = 100;
/// The subsets of a proof are counted up to this many.
const MAX_COUNTED: usize = 1_000_000;
/// Passes that each lack another item, which stand in for a subset that cannot be tested. A set
/// escapes them only by holding all the items that they lack.
const STAND_INS: usize = 4;
/// This many untestable subsets in a row are not put down to chance.
const STREAK: usize = 6;
/// The supersets that must be untestable too, in each step towards an obstacle.
const ECHOES: usize = 3;
/// The most items in an obstacle.
const MAX_OBSTACLE: usize = 4;
/// After this many vain hunts in a row, no further obstacle is sought.
const MAX_VAIN_HUNTS: usize = 4;

/// What exploring has learned.
#[derive(Default)]
pub(super) struct Explorer {
    explored: HashSet<Subset>,
    obstacles: Vec<Subset>,
    vain_hunts: usize,
    /// The samples that were aimed at pairs.
    aimed: usize,
    /// The proof is sized up again at this many sets.
    next_sizing: usize,
    /// The length of the proof, if the tester has heard of it.
    announced: usize,
}

impl Explorer {
    /// Explores some of the largest subsets that contain no set, up to the first failure. Says
    /// whether any was left to explore.
    pub(super) fn explore_some(&mut self, known: &mut Knowledge) -> Result<bool, Stop> {
        // Each comes from a fresh walk, since neighbours in one walk differ too little.
        let largest = Largest::avoiding(&known.sets, known.items);
        let mut line: Vec<Subset> = Vec::new();
        for length in 0..LINE {
            largest.each(&mut known.stream, &mut |subset| {
                if self.explored.contains(subset) || line.contains(subset) {
                    return ControlFlow::Continue(());
                }
                line.push(subset.clone());
                ControlFlow::Break(())
            });
            if line.len() == length {
                break;
            }
        }
        let (first, rest) = line.split_at(line.len().min(LULL));
        let explored = self.explore(known, first).and_then(|()| {
            self.size_up_proof(known, &largest);
            self.explore(known, rest)
        });
        match explored {
            Err(Break::Stop(stop)) => Err(stop),
            Ok(()) | Err(Break::Failure) => Ok(!line.is_empty()),
        }
    }

    /// Warns of a long proof, and again each time that new sets have doubled it.
    fn size_up_proof(&mut self, known: &mut Knowledge, largest: &Largest) {
        if known.sets.len() < self.next_sizing {
            return;
        }
        let mut subsets = 0;
        let is_whole = largest.each(&mut known.stream.clone(), &mut |subset| {
            subsets += usize::from(!self.explored.contains(subset));
            if subsets < MAX_COUNTED { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
        });
        let runs = subsets * if known.is_flaky { known.patience() } else { 1 };
        let so_far: usize = known.runs.all().map(|(_, tally)| tally.runs()).sum();
        if runs >= LONG_PROOF.max(2 * so_far.max(self.announced)) {
            self.announced = runs;
            known.runs.tester.hear(Event::LongProof { runs, is_partial: !is_whole });
        }
        // Counting is slow where it is large, so it is then done ever more rarely.
        self.next_sizing = known.sets.len() * if self.announced > 0 { 2 } else { 1 } + 1;
    }

    fn explore(&mut self, known: &mut Knowledge, line: &[Subset]) -> Result<(), Break> {
        for (index, subset) in line.iter().enumerate() {
            if self.explored.contains(subset) {
                continue;
            }
            match known.infer(subset, line[index..].iter().cloned())? {
                Some(true) => return Err(Break::Failure),
                Some(false) => {}
                None => self.explore_within(known, subset)?,
            }
            self.explored.insert(subset.clone());
        }
        Ok(())
    }

    /// Explores the parts of `whole`, which cannot be tested.
    fn explore_within(&mut self, known: &mut Knowledge, whole: &Subset) -> Result<(), Break> {
        let is_clash = |obstacle: &&Subset| !known.runs.tested().any(|run| obstacle.is_subset(run));
        let mut within = self.obstacles.iter().filter(|obstacle| obstacle.is_subset(whole));
        let mut obstacle = within.find(is_clash).cloned();
        if obstacle.is_none() {
            if has_stand_ins(known, whole)? {
                return Ok(());
            }
            obstacle = self.obstacle_in(known, whole)?;
        }
        match obstacle {
            Some(obstacle) => self.explore(
                known,
                &Vec::from_iter(obstacle.ones().map(|item| without(whole, &[item]))),
            ),
            None => known.sample(whole, &mut self.aimed),
        }
    }

    /// A few items with which no part of `whole` can be tested.
    fn obstacle_in(
        &mut self,
        known: &mut Knowledge,
        whole: &Subset,
    ) -> Result<Option<Subset>, Break> {
        for obstacle in self.obstacles.clone() {
            if obstacle.is_subset(whole) && obstructs(known, &obstacle, whole)? {
                return Ok(Some(obstacle));
            }
        }
        while self.vain_hunts < MAX_VAIN_HUNTS {
            let obstacle = narrow(known, whole.clone(), MAX_OBSTACLE, |known, question| {
                let Question { subset, .. } = question;
                let spare = known.shuffled(&(whole ^ subset));
                let echoes = spare.iter().take(ECHOES).map(|&item| with(subset, &[item]));
                let trials = [subset.clone()].into_iter().chain(echoes).collect();
                are_untestable(known, subset, whole, trials).map(Some)
            })?;
            // If nothing so large could be tested, the size is to blame and not the items.
            let most = known.runs.tested().map(size).max().unwrap_or(0).min(MAX_OBSTACLE);
            if (1..=most).contains(&size(&obstacle)) && obstructs(known, &obstacle, whole)? {
                self.vain_hunts = 0;
                self.obstacles.push(obstacle.clone());
                return Ok(Some(obstacle));
            }
            self.vain_hunts += 1;
        }
        Ok(None)
    }
}

/// Whether enough of the subsets that lack one item of `whole` pass.
fn has_stand_ins(known: &mut Knowledge, whole: &Subset) -> Result<bool, Break> {
    let items = known.shuffled(whole);
    let (mut passes, mut streak) = (0, 0);
    for index in 0..items.len() {
        let next = items[index..].iter().map(|&item| without(whole, &[item]));
        match known.infer(&without(whole, &items[index..=index]), next)? {
            Some(true) => return Err(Break::Failure),
            Some(false) => (passes, streak) = (passes + 1, 0),
            None => streak += 1,
        }
        if passes == STAND_INS || streak == STREAK {
            break;
        }
    }
    Ok(passes == STAND_INS.min(items.len()))
}

/// Whether `obstacle` cannot be tested with random halves of `whole`.
fn obstructs(known: &mut Knowledge, obstacle: &Subset, whole: &Subset) -> Result<bool, Break> {
    let with_half = |_| {
        let half: Vec<usize> = whole.ones().filter(|_| known.stream.random()).collect();
        with(obstacle, &half)
    };
    let trials = (0..STREAK).map(with_half).collect();
    are_untestable(known, obstacle, whole, trials)
}

/// Whether nothing from `part` up to `whole` could be tested, so far or among `trials`.
fn are_untestable(
    known: &mut Knowledge,
    part: &Subset,
    whole: &Subset,
    trials: Vec<Subset>,
) -> Result<bool, Break> {
    if known.runs.tested().any(|run| part.is_subset(run) && run.is_subset(whole)) {
        return Ok(false);
    }
    for (index, trial) in trials.iter().enumerate() {
        let Some(fails) = known.runs.once(trial, trials[index..].iter().cloned())? else {
            continue;
        };
        // One pass shows a flaky subset to be testable, and a verdict would take many.
        if (fails || !known.is_flaky)
            && known.ask(trial, empty())? == Some(true)
            && !trial.is_clear()
        {
            return Err(Break::Failure);
        }
        return Ok(false);
    }
    Ok(true)
}
