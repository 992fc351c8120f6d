//! Verdicts on a flaky command, where a pass proves little and a failure may have no cause.
//!
//! A subset passes once it has gone many runs without a failure that a cause explains. It fails
//! once [`locate`] has found a cause in it, which is then pruned to a set by direct runs.

use std::iter::once;

use super::knowledge::{Knowledge, Weight};
use super::locate::{Located, locate};
use super::runs::Runs;
use super::subset::{Subset, without};
use super::tally::Tally;
use super::tester::Stop;
use crate::lies::{Belief, Channel};

/// The runs that clear a subset while no set is known. They leave a failure rate of 3% possible.
const FIRST_PATIENCE: usize = 100;
/// The fewest runs that clear one later. They leave 10%.
const LATER_PATIENCE: usize = 30;
/// A subset cannot be tested if this many runs say so. Being flaky, one may be mistaken.
const TRIES: usize = 3;
/// The most supersets that are tried as a stand-in for a subset that cannot be tested.
const STAND_INS: usize = 6;
/// The chance of a mistake that is allowed in keeping or dropping one item.
const DOUBT: f64 = 0.002;
/// The new failures that show a subset to hold a cause. Two may well have none.
const FEWEST_FAILURES: usize = 3;
/// Weighing ends after so many runs that a cause would have failed this often.
const MAX_EXPECTED_FAILURES: f64 = 40.0;

impl Knowledge<'_> {
    /// Whether `subset` holds a cause, unless it cannot be tested. If so, its set is adopted.
    pub(super) fn judge(&mut self, subset: &Subset) -> Result<Option<bool>, Stop> {
        let patience = self.patience();
        loop {
            let tally = self.runs.tally(subset);
            match tally.tested() {
                _ if tally.failures > 0 => break,
                0 if tally.runs() >= TRIES => return Ok(None),
                tested if tested >= patience => return Ok(Some(false)),
                tested => self.runs.repeat(subset, patience - tested)?,
            };
        }
        let (set, weight) = loop {
            let Some(located) = locate(&mut self.runs, subset, patience)? else {
                return Ok(Some(false));
            };
            if let Some(pruned) = self.prune(located)? {
                break pruned;
            }
        };
        // Known sets stand out from the failures that have no cause, so those are no set.
        if set.is_clear() && !self.sets.is_empty() {
            return Ok(Some(false));
        }
        self.verdicts.add(&set, true);
        self.weights.insert(set.clone(), weight);
        self.adopt(set);
        Ok(Some(true))
    }

    /// How many runs clear a subset: enough to show a cause that is half as frequent as the rarest
    /// known one, 19 times in 20.
    pub(super) fn patience(&self) -> usize {
        let rates = self.sets.iter().map(|set| self.runs_of(set).rate());
        let rarest = rates.filter(|&rate| rate > 0.0).reduce(f64::min);
        rarest.map_or(FIRST_PATIENCE, |rate| LATER_PATIENCE.max((6.0 / rate) as usize))
    }

    /// The runs that held `set` and no other.
    pub(super) fn runs_of(&self, set: &Subset) -> Tally {
        let is_alone = |run: &Subset| self.sets.iter().all(|s| s.is_subset(run) == (s == set));
        let runs = self.runs.all().filter(|(run, _)| set.is_subset(run) && is_alone(run));
        runs.map(|(_, tally)| tally).sum()
    }

    /// Drops each item without which the rest still holds the cause. Gives nothing if new runs do
    /// not bear out what was located.
    fn prune(&mut self, located: Located) -> Result<Option<(Subset, Weight)>, Stop> {
        let Located { items: mut set, channel } = located;
        let Weighed::Cause { mut doubt } = self.weigh(&set, &set, channel)? else {
            return Ok(None);
        };
        'smaller: loop {
            let mut weight = Weight { confidence: 1.0 - doubt, doubtful: self.none() };
            for item in Vec::from_iter(set.ones()) {
                let rest = without(&set, &[item]);
                match self.weigh(&rest, &set, channel)? {
                    Weighed::Cause { doubt: new } => {
                        (set, doubt) = (rest, new);
                        continue 'smaller;
                    }
                    Weighed::NoCause { doubt } => weight.confidence -= doubt,
                    Weighed::Untestable => weight.doubtful.insert(item),
                    Weighed::Neither => return Ok(None),
                }
            }
            return Ok(Some((set, weight)));
        }
    }

    /// Weighs `part` of `set`. If it cannot be tested, it gets an item from outside the set.
    fn weigh(&mut self, part: &Subset, set: &Subset, channel: Channel) -> Result<Weighed, Stop> {
        let stand_ins = self.padded(part).filter(|padded| padded != set).take(STAND_INS);
        for subset in Vec::from_iter(once(part.clone()).chain(stand_ins)) {
            match weigh_by_new_runs(&mut self.runs, &subset, channel)? {
                Weighed::Untestable => {}
                weighed => return Ok(weighed),
            }
        }
        Ok(Weighed::Untestable)
    }
}

/// What a subset holds, with the chance that this is wrong.
enum Weighed {
    Cause {
        doubt: f64,
    },
    NoCause {
        doubt: f64,
    },
    Untestable,
    /// It fails too often for no cause, and too rarely for the one that was located.
    Neither,
}

/// Runs `subset` until it is plain which of the two rates of `channel` it fails at. Earlier runs do
/// not count: they chose the subset, and so did their luck.
fn weigh_by_new_runs(runs: &mut Runs, subset: &Subset, channel: Channel) -> Result<Weighed, Stop> {
    // Place 0 says that the subset holds the cause, and place 1 that it does not.
    let (mut belief, mut failures) = (Belief::new([1.0, 1.0], channel), 0);
    let runs_for = |failures: f64| (failures / channel.chance_of_yes(true)) as usize;
    for _ in 0..runs_for(MAX_EXPECTED_FAILURES) {
        match runs.repeat(subset, runs_for(FEWEST_FAILURES as f64))? {
            Some(fails) => {
                belief.observe(0, fails);
                failures += usize::from(fails);
            }
            None if runs.tally(subset).tested() == 0 => return Ok(Weighed::Untestable),
            None => {}
        }
        if belief.chance(0) <= DOUBT {
            return Ok(Weighed::NoCause { doubt: belief.chance(0) });
        } else if belief.chance(1) <= DOUBT && failures >= FEWEST_FAILURES {
            return Ok(Weighed::Cause { doubt: belief.chance(1) });
        }
    }
    Ok(Weighed::Neither)
}
