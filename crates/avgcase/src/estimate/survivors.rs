//! Finding the few clauses that outlive some training examples among the many that do not.

use std::ops::ControlFlow;

use super::history::History;
use super::lanes;
use crate::count::choose;

/// With more clauses than this, a wider first look pays for the examples that it draws.
const FEW_CLAUSES: f64 = 2000.0;
/// The words of that look.
const WIDE: usize = 4;

/// The number of the training example that kills a clause, if one does.
pub(super) type Death = Option<u64>;

/// Calls `visit` with the death and the vertices of each longest clause that the test example falsifies and that
/// outlives the first `after` training examples, but for the held one. `visit` answers with the
/// `after` for the rest of the search.
pub(super) fn each_survivor(
    history: &mut History<'_>,
    after: u64,
    visit: impl FnMut(Death, &[usize]) -> ControlFlow<(), u64>,
) {
    let (vertices, reduced) = (history.vertices(), history.space.reduced);
    if vertices == 0 && !reduced.empty_clause {
        return;
    }
    let length = reduced.space.k.min(vertices);
    if first_words(history) == 1 {
        SurvivorSearch::<_, 1>::run(history, length, after, visit);
    } else {
        SurvivorSearch::<_, WIDE>::run(history, length, after, visit);
    }
}

/// The words of examples that [`each_survivor`] looks at first.
pub(super) fn first_words(history: &History<'_>) -> usize {
    let vertices = history.vertices();
    if choose(vertices, history.space.reduced.space.k.min(vertices)) <= FEW_CLAUSES {
        1
    } else {
        WIDE
    }
}

/// A search that tells most clauses dead from the first `WORDS` words of examples.
struct SurvivorSearch<'h, 'a, F, const WORDS: usize> {
    history: &'h mut History<'a>,
    visit: F,
    after: u64,
    /// The examples of the first words that are among the first `after`.
    early: [u64; WORDS],
    /// The vertices that are chosen so far.
    clause: Vec<usize>,
}

impl<'h, 'a, F: FnMut(Death, &[usize]) -> ControlFlow<(), u64>, const WORDS: usize>
    SurvivorSearch<'h, 'a, F, WORDS>
{
    fn run(history: &'h mut History<'a>, length: usize, after: u64, visit: F) {
        let mut first = vec![[0; WORDS]; history.vertices()];
        for word in 0..WORDS {
            let agreements = history.word(word).unwrap_or_default();
            first.iter_mut().zip(agreements).for_each(|(first, &lanes)| first[word] = lanes);
        }
        let mut search = Self { history, visit, after, early: [0; WORDS], clause: Vec::new() };
        search.look_after(after);
        let _ = if length == first.len() {
            search.clause.extend(0..length);
            search.examine()
        } else {
            search.extend(&first, 0, length, [u64::MAX; WORDS])
        };
    }

    /// Adds `more` vertices, from `from` on, to the clause that the examples `killers` kill.
    fn extend(
        &mut self,
        first: &[[u64; WORDS]],
        from: usize,
        more: usize,
        killers: [u64; WORDS],
    ) -> ControlFlow<()> {
        if more == 1 {
            return self.finish(first, from, killers);
        }
        for vertex in from..=first.len() - more {
            self.clause.push(vertex);
            let killers = both(killers, first[vertex]);
            // Most calls are at the last level, and this lets that one be inlined.
            if more == 2 {
                self.finish(first, vertex + 1, killers)?;
            } else {
                self.extend(first, vertex + 1, more - 1, killers)?;
            }
            self.clause.pop();
        }
        ControlFlow::Continue(())
    }

    #[inline(always)]
    fn finish(
        &mut self,
        first: &[[u64; WORDS]],
        from: usize,
        killers: [u64; WORDS],
    ) -> ControlFlow<()> {
        let killers = both(killers, self.early);
        self.history.steps += 8 + first.len() - from;
        for (vertex, &agreeing) in (from..).zip(&first[from..]) {
            if both(killers, agreeing).into_iter().fold(0, |any, word| any | word) == 0 {
                self.clause.push(vertex);
                self.examine()?;
                self.clause.pop();
            }
        }
        ControlFlow::Continue(())
    }

    /// Follows the chosen clause to its death.
    #[inline(never)]
    fn examine(&mut self) -> ControlFlow<()> {
        if self.history.held.as_ref() == Some(&self.clause) {
            return ControlFlow::Continue(());
        }
        let mut word = 0;
        let death = loop {
            let Some(agreements) = self.history.word(word) else { break None };
            let killers =
                self.clause.iter().fold(u64::MAX, |all, &vertex| all & agreements[vertex]);
            if killers != 0 {
                break Some(
                    self.history.times[word * lanes::COUNT + killers.trailing_zeros() as usize],
                );
            }
            word += 1;
        };
        self.history.steps += 20 + word * (4 + self.clause.len());
        if death.is_none_or(|death| death > self.after) {
            let after = (self.visit)(death, &self.clause)?;
            if after != self.after {
                self.look_after(after);
            }
        }
        ControlFlow::Continue(())
    }

    fn look_after(&mut self, after: u64) {
        let early = self.history.times.partition_point(|&time| time <= after);
        self.after = after;
        self.early =
            std::array::from_fn(|word| lanes::first(early.saturating_sub(word * lanes::COUNT)));
    }
}

fn both<const WORDS: usize>(a: [u64; WORDS], b: [u64; WORDS]) -> [u64; WORDS] {
    std::array::from_fn(|word| a[word] & b[word])
}
