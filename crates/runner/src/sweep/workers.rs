//! The threads that run trials and predictions.
//!
//! The clock decides who runs which trials and when they are journalled. It cannot reach a
//! result, because tallies add exactly.

use std::collections::VecDeque;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, PoisonError};
use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressStyle};

use super::Crew;
use super::journal::Journal;
use super::ledger::{self, Entry, Ledger};
use super::shard::Share;
use crate::experiment::Experiment;
use crate::{Error, Result};

/// A thread takes more trials at a time until they last about this long.
const BATCH_TIME: Duration = Duration::from_millis(1);
/// The least and the most time for which a thread keeps finished trials from the journal.
const HOLD_TIME: Range<Duration> = Duration::from_millis(25)..Duration::from_secs(1);
/// The length of the progress bar.
const TICKS: f64 = 1e15;

enum Task {
    Predict,
    Simulate(Range<u64>),
}

struct Workshop<'a, E: Experiment> {
    cells: &'a [E::Cell],
    queue: Mutex<VecDeque<(usize, Task)>>,
    books: Mutex<(&'a mut Ledger<E>, Option<&'a mut Journal>)>,
    keeps_journal: bool,
    bar: ProgressBar,
    ticks_per_cost: f64,
    started: Instant,
}

/// Does all of `shares` that `ledger` lacks.
pub(super) fn work<E: Experiment>(
    name: &str,
    cells: &[E::Cell],
    shares: Vec<Share>,
    ledger: &mut Ledger<E>,
    journal: Option<&mut Journal>,
    crew: &Crew,
) -> Result<()> {
    let done = ledger.entries();
    // Predictions come first: they cannot be split, so none should be left for last.
    let unpredicted = shares.iter().filter(|s| s.predicts && done[s.cell].prediction.is_none());
    let mut queue: VecDeque<_> = unpredicted.map(|share| (share.cell, Task::Predict)).collect();
    for Share { cell, trials, .. } in shares {
        queue.extend(done[cell].trials.gaps(trials).map(|gap| (cell, Task::Simulate(gap))));
    }

    let cost = |(cell, task): &(usize, Task)| match task {
        Task::Predict => E::cost(&cells[*cell]),
        Task::Simulate(trials) => E::cost(&cells[*cell]) * (trials.end - trials.start) as f64,
    };
    let total: f64 = queue.iter().map(cost).sum();
    // indicatif draws nothing where standard error is not a terminal.
    let bar = if crew.quiet { ProgressBar::hidden() } else { ProgressBar::new(TICKS as u64) };
    let style = ProgressStyle::with_template("{msg} {wide_bar} {percent}%, {eta} left");
    let workshop = Workshop {
        cells,
        queue: Mutex::new(queue),
        keeps_journal: journal.is_some(),
        books: Mutex::new((ledger, journal)),
        bar: bar.with_style(style.map_err(Error::failed)?).with_message(name.to_owned()),
        ticks_per_cost: TICKS / total,
        started: Instant::now(),
    };
    workshop.bar.tick();
    let outcomes =
        crew.pool.broadcast(|_| workshop.serve().inspect_err(|_| lock(&workshop.queue).clear()));
    workshop.bar.finish_and_clear();
    outcomes.into_iter().collect()
}

impl<E: Experiment> Workshop<'_, E> {
    /// One thread's part: takes tasks until there are none.
    fn serve(&self) -> Result<()> {
        while let Some((cell, task)) = self.take(|_, _| true, 1) {
            let mut entry = Entry::new(cell);
            match task {
                Task::Predict => {
                    entry.prediction = Some([E::predict(&self.cells[cell])?]);
                    self.advance(cell, 1);
                }
                Task::Simulate(first) => {
                    let batches = std::iter::once(first).chain(self.further_batches(cell));
                    let trials = batches.inspect(|batch| {
                        entry.trials.insert(batch.clone());
                        self.advance(cell, batch.end - batch.start);
                    });
                    E::simulate(&self.cells[cell], trials.flatten(), &mut entry.tally)?;
                }
            }
            let line = self.keeps_journal.then(|| ledger::seal(&entry)).transpose()?;
            let (ledger, journal) = &mut *lock(&self.books);
            ledger.add(entry);
            if let (Some(journal), Some(line)) = (journal, line) {
                journal.append(&line, ledger)?;
            }
        }
        Ok(())
    }

    /// More trials of `cell`, until it has none or the journal is due.
    fn further_batches(&self, cell: usize) -> impl Iterator<Item = Range<u64>> {
        let mut last = Instant::now();
        let due = last + (self.started.elapsed() / 4).clamp(HOLD_TIME.start, HOLD_TIME.end);
        let mut size = 1u64;
        std::iter::from_fn(move || {
            let before = std::mem::replace(&mut last, Instant::now());
            if last - before < BATCH_TIME {
                size = size.saturating_mul(2);
            }
            let wanted =
                |next, task: &Task| next == cell && matches!(task, Task::Simulate(_)) && last < due;
            match self.take(wanted, size)? {
                (_, Task::Simulate(batch)) => Some(batch),
                (_, Task::Predict) => None,
            }
        })
    }

    /// The next task if it is `wanted`, cut to at most `size` trials.
    fn take(&self, wanted: impl Fn(usize, &Task) -> bool, size: u64) -> Option<(usize, Task)> {
        let mut queue = lock(&self.queue);
        match queue.front_mut().filter(|(cell, task)| wanted(*cell, task))? {
            (cell, Task::Simulate(trials)) if trials.end - trials.start > size => {
                trials.start += size;
                Some((*cell, Task::Simulate(trials.start - size..trials.start)))
            }
            _ => queue.pop_front(),
        }
    }

    fn advance(&self, cell: usize, trials: u64) {
        self.bar.inc((E::cost(&self.cells[cell]) * trials as f64 * self.ticks_per_cost) as u64);
    }
}

/// A panic in another thread ends the run anyway, so poison needs no handling of its own.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
