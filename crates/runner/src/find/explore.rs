//! Looks for a failure that contains no known set, also where large subsets cannot be tested.
//!
//! Such a subset may be untestable by chance, and then nearly any smaller one serves in its place.
//! Or it holds an *obstacle*, such as two items that clash or a patch that lacks its base, and then
//! only the subsets without one of the obstacle's items do.

use std::collections::HashSet;
use std::ops::ControlFlow;

use rand::RngExt;
use rand::seq::SliceRandom;

use super::largest::Largest;
use super::runs::Halt;
use super::search::Search;
use super::shrink::Question;
use super::{Subset, size, with, without};

/// How many subsets are lined up at once, for spare jobs to work ahead on.
const LINE: usize = 64;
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
pub(super) struct Terrain {
    explored: HashSet<Subset>,
    obstacles: Vec<Subset>,
    vain_hunts: usize,
    /// The samples that were aimed at pairs.
    pub aimed: usize,
}

/// Why exploring breaks off.
pub(super) enum Break {
    /// It has found what it looks for.
    Failure,
    Halt(Halt),
}

impl From<Halt> for Break {
    fn from(halt: Halt) -> Self {
        Self::Halt(halt)
    }
}

impl Search<'_> {
    /// Explores some of the largest subsets that contain no set, up to the first failure. Says
    /// whether any was left to explore.
    pub(super) fn explore_some(&mut self) -> Result<bool, Halt> {
        // Each comes from a fresh walk, since neighbours in one walk differ too little.
        let largest = Largest::avoiding(&self.sets, self.items);
        let mut line: Vec<Subset> = Vec::new();
        for length in 0..LINE {
            largest.each(&mut self.stream, &mut |subset| {
                if self.terrain.explored.contains(subset) || line.contains(subset) {
                    return ControlFlow::Continue(());
                }
                line.push(subset.clone());
                ControlFlow::Break(())
            });
            if line.len() == length {
                break;
            }
        }
        match self.explore(&line) {
            Err(Break::Halt(halt)) => Err(halt),
            Ok(()) | Err(Break::Failure) => Ok(!line.is_empty()),
        }
    }

    fn explore(&mut self, line: &[Subset]) -> Result<(), Break> {
        for (index, subset) in line.iter().enumerate() {
            if self.terrain.explored.contains(subset) {
                continue;
            }
            match self.runs.infer(subset, line[index..].iter().cloned())? {
                Some(true) => return Err(Break::Failure),
                Some(false) => {}
                None => self.explore_within(subset)?,
            }
            self.terrain.explored.insert(subset.clone());
        }
        Ok(())
    }

    /// Explores the parts of `whole`, which cannot be tested.
    fn explore_within(&mut self, whole: &Subset) -> Result<(), Break> {
        let tested = || self.runs.passes.iter().chain(&self.runs.failures);
        let is_clash = |obstacle: &&Subset| !tested().any(|run| obstacle.is_subset(run));
        let mut known = self.terrain.obstacles.iter().filter(|obstacle| obstacle.is_subset(whole));
        let mut obstacle = known.find(is_clash).cloned();
        if obstacle.is_none() {
            if self.has_stand_ins(whole)? {
                return Ok(());
            }
            obstacle = self.obstacle_in(whole)?;
        }
        match obstacle {
            Some(obstacle) => {
                self.explore(&Vec::from_iter(obstacle.ones().map(|item| without(whole, &[item]))))
            }
            None => self.sample(whole),
        }
    }

    /// Whether enough of the subsets that lack one item of `whole` pass.
    fn has_stand_ins(&mut self, whole: &Subset) -> Result<bool, Break> {
        let items = self.shuffled(whole);
        let (mut passes, mut streak) = (0, 0);
        for index in 0..items.len() {
            let next = items[index..].iter().map(|&item| without(whole, &[item]));
            match self.runs.infer(&without(whole, &items[index..=index]), next)? {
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

    /// A few items with which no part of `whole` can be tested.
    fn obstacle_in(&mut self, whole: &Subset) -> Result<Option<Subset>, Break> {
        for obstacle in self.terrain.obstacles.clone() {
            if obstacle.is_subset(whole) && self.obstructs(&obstacle, whole)? {
                return Ok(Some(obstacle));
            }
        }
        while self.terrain.vain_hunts < MAX_VAIN_HUNTS {
            let obstacle = self.narrow(whole.clone(), MAX_OBSTACLE, |search, question| {
                let Question { subset, .. } = question;
                let spare = search.shuffled(&(whole ^ subset));
                let echoes = spare.iter().take(ECHOES).map(|&item| with(subset, &[item]));
                let trials = [subset.clone()].into_iter().chain(echoes).collect();
                search.are_untestable(subset, whole, trials).map(Some)
            })?;
            // If nothing so large could be tested, the size is to blame and not the items.
            let tested = self.runs.passes.iter().chain(&self.runs.failures);
            let most = tested.map(size).max().unwrap_or(0).min(MAX_OBSTACLE);
            if (1..=most).contains(&size(&obstacle)) && self.obstructs(&obstacle, whole)? {
                self.terrain.vain_hunts = 0;
                self.terrain.obstacles.push(obstacle.clone());
                return Ok(Some(obstacle));
            }
            self.terrain.vain_hunts += 1;
        }
        Ok(None)
    }

    /// Whether `obstacle` cannot be tested with random halves of `whole`.
    fn obstructs(&mut self, obstacle: &Subset, whole: &Subset) -> Result<bool, Break> {
        let with_half = |_| {
            let half: Vec<usize> = whole.ones().filter(|_| self.stream.random()).collect();
            with(obstacle, &half)
        };
        let trials = (0..STREAK).map(with_half).collect();
        self.are_untestable(obstacle, whole, trials)
    }

    /// Whether nothing from `part` up to `whole` could be tested, so far or among `trials`.
    fn are_untestable(
        &mut self,
        part: &Subset,
        whole: &Subset,
        trials: Vec<Subset>,
    ) -> Result<bool, Break> {
        if self.runs.passes.iter().any(|pass| part.is_subset(pass) && pass.is_subset(whole)) {
            return Ok(false);
        }
        for (index, trial) in trials.iter().enumerate() {
            match self.runs.ask(trial, trials[index..].iter().cloned())? {
                Some(true) if !self.runs.is_cleared(trial) => return Err(Break::Failure),
                Some(_) => return Ok(false),
                None => {}
            }
        }
        Ok(true)
    }

    pub(super) fn shuffled(&mut self, subset: &Subset) -> Vec<usize> {
        let mut items = Vec::from_iter(subset.ones());
        items.shuffle(&mut self.stream);
        items
    }
}
