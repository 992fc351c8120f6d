//! One test example, and a sequence of training examples as that one sees them.
//!
//! No hypothesis is ever built. All that matters of a training example is on which of the test
//! example's exposed literals it agrees, and a clause dies at the first that agrees on all of its.

use boolearn_core::Stream;
use boolearn_core::boolean::Literal;
use rand::{Rng, RngExt};

use super::distribution::Conditional;
use super::events::HeldClause;
use super::lanes;
use super::space::SampleSpace;

/// Training examples are drawn as they are needed, 64 positive ones at a time.
pub(super) struct History<'a> {
    pub space: &'a SampleSpace<'a>,
    stream: Stream,
    /// The exposed literals of the core, which come first among the vertices.
    pub core: Vec<Literal>,
    /// For each exposed free feature, the threshold for the chance of agreeing on it.
    free: Vec<u64>,
    /// The vertices of the clause that every training example satisfies, if there is one.
    pub held: Option<Vec<usize>>,
    /// For each literal of that clause, the examples that differ there first: their
    /// [`lanes::thresholds`], and their core features if the literal is one of the core.
    first_differences: Vec<(u64, Option<Conditional<'a>>)>,
    /// The core features of the examples that agree on all core literals of the held clause.
    agreeing: Option<Conditional<'a>>,
    /// The chance that a training example is positive, given the held clause.
    positive: f64,
    /// No training example after this one is drawn.
    until: u64,
    /// Whether all examples up to that one are drawn.
    pub ended: bool,
    /// While this is set, [`word`](Self::word) draws nothing more.
    pub paused: bool,
    /// The number of each positive example among all, from 1.
    pub times: Vec<u64>,
    /// For each word of positive examples and each vertex, those that agree on it.
    agreements: Vec<u64>,
    columns: Vec<u64>,
    /// The work done so far.
    pub steps: usize,
}

impl<'a> History<'a> {
    pub fn new(space: &'a SampleSpace<'a>, stream: Stream) -> Self {
        Self {
            space,
            stream,
            core: Vec::new(),
            free: Vec::new(),
            held: None,
            first_differences: Vec::new(),
            agreeing: None,
            positive: 0.0,
            until: 0,
            ended: true,
            paused: false,
            times: Vec::new(),
            agreements: Vec::new(),
            columns: vec![0; space.reduced.space.features],
            steps: 0,
        }
    }

    /// A uniform number in (0, 1].
    pub fn uniform(&mut self) -> f64 {
        1.0 - self.stream.random::<f64>()
    }

    /// The number of exposed literals.
    pub fn vertices(&self) -> usize {
        self.core.len() + self.free.len()
    }

    /// Starts again, with a test example from `tested` and up to `until` training examples.
    pub fn restart(&mut self, tested: &Conditional<'_>, until: u64) {
        self.start(tested, &HeldClause { core: &[], free: &[], satisfied: 1.0 }, until);
        self.positive = self.space.trained;
        self.held = None;
    }

    /// Starts again, on the condition that a positive test example falsifies `clause` and that no
    /// training example does.
    pub fn restart_holding(&mut self, clause: &HeldClause<'_>, until: u64) {
        let SampleSpace { positives, training, any_training, groups, trained, .. } = self.space;
        self.start(&positives.given(clause.core), clause, until);
        let useful = trained * clause.satisfied;
        self.ended |= useful == 0.0;
        self.positive = useful / (1.0 - trained + useful);
        let core = clause.core.iter().map(|held| self.core.partition_point(|l| l < held));
        self.held = Some(core.chain((self.core.len()..).take(clause.free.len())).collect());

        // {i ∨ j ∨ …} = {i} ⊕ {¬i j} ⊕ …, so that even a clause that is rarely satisfied is.
        let mut cases = Vec::new();
        for (place, &literal) in clause.core.iter().enumerate() {
            let given = training.given(&[&clause.core[..place], &[!literal]].concat());
            cases.push((given.mass / any_training.mass, Some(given)));
        }
        let agreeing = training.given(clause.core);
        let mut so_far = agreeing.mass / any_training.mass;
        for literal in clause.free {
            let chances = groups[literal.group].trained;
            cases.push((so_far * chances[usize::from(!literal.value)], None));
            so_far *= chances[usize::from(literal.value)];
        }
        self.first_differences = lanes::thresholds(cases);
        self.agreeing = Some(agreeing);
        self.steps += (clause.core.len() + 1) * training.conditioning_steps();
    }

    fn start(&mut self, tested: &Conditional<'_>, clause: &HeldClause<'_>, until: u64) {
        let SampleSpace { reduced, groups, trained, .. } = self.space;
        self.columns.fill(0);
        tested.draw(1, &mut self.columns, &mut self.stream);
        let point = self.columns.iter().enumerate();
        let point = point.map(|(feature, &column)| Literal { feature, negated: column == 0 });
        self.core.clear();
        self.core.extend(point.filter(|literal| literal.negated || reduced.space.negations));

        let agreement = |group: usize| groups[group].trained.map(lanes::threshold);
        self.free.clear();
        self.free.extend(clause.free.iter().map(|l| agreement(l.group)[usize::from(l.value)]));
        for (place, group) in groups.iter().enumerate() {
            let taken = clause.free.iter().filter(|literal| literal.group == place).count();
            let (when_true, thresholds) = (lanes::threshold(group.tested[1]), agreement(place));
            for _ in taken..group.size {
                let value = self.stream.next_u64() >> 1 < when_true;
                if !value || reduced.space.negations {
                    self.free.push(thresholds[usize::from(value)]);
                }
            }
            self.steps += 5 * group.size;
        }
        (self.until, self.ended, self.agreeing) = (until, *trained == 0.0, None);
        self.first_differences.clear();
        self.times.clear();
        self.agreements.clear();
        self.steps += 100 + 4 * self.columns.len();
    }

    /// For each vertex, the positive examples of the `word`th 64 that agree on it.
    /// `None` once there are no more of them.
    pub fn word(&mut self, word: usize) -> Option<&[u64]> {
        while self.times.len() <= word * lanes::COUNT {
            if self.ended || self.paused {
                return None;
            }
            self.draw_word();
        }
        Some(&self.agreements[word * self.vertices()..][..self.vertices()])
    }

    /// Forgets the examples so far, and gives the next word of them, with their numbers.
    ///
    /// With `causes`, whose shares of the positive examples add up to at most 1, it skips those
    /// at which the literals of none hold. Each cause proposes its own examples, as often as they
    /// occur. One that a later cause could have proposed too is void, so none counts twice.
    pub fn next_word(&mut self, causes: Option<&[&Conditional<'_>]>) -> (&[u64], &[u64]) {
        self.times.drain(..self.times.len().saturating_sub(1));
        self.agreements.clear();
        let before = self.times.len();
        if let Some(causes) = causes {
            let mass: f64 = causes.iter().map(|cause| cause.mass).sum();
            let all = self.draw_times(self.positive * mass / self.space.any_training.mass);
            let Self { stream, columns, .. } = self;
            columns.fill(0);
            let (mut undecided, mut void) = (all, 0);
            let shares = lanes::thresholds(causes.iter().map(|&c| (c.mass, c)).collect());
            for (threshold, cause) in shares {
                void |= cause.holding(all ^ undecided, columns);
                let chosen = lanes::below(threshold, undecided, stream);
                cause.draw(chosen, columns, stream);
                undecided ^= chosen;
            }
            self.steps += causes.len() * (20 + columns.len());
            self.add_agreements(all, all & !void, &[]);
        } else {
            self.draw_word();
        }
        (&self.agreements, &self.times[before..])
    }

    fn draw_word(&mut self) {
        let all = self.draw_times(self.positive);
        let Self { space, stream, columns, .. } = self;
        columns.fill(0);
        let mut undecided = all;
        let mut held = Vec::new();
        let mut core_agrees = all;
        for (threshold, core) in &self.first_differences {
            let differing = lanes::below(*threshold, undecided, stream);
            match core {
                Some(core) => {
                    core.draw(differing, columns, stream);
                    core_agrees ^= differing;
                }
                None => held.push((undecided ^ differing, all ^ undecided)),
            }
            undecided ^= differing;
        }
        self.agreeing.as_ref().unwrap_or(&space.any_training).draw(core_agrees, columns, stream);
        self.add_agreements(all, all, &held);
    }

    /// Completes the examples `drawn` with their free features. Only the `valid` ones agree on
    /// anything. `held` has, for each held free literal, the examples that agree on it and those
    /// that may do as they like.
    fn add_agreements(&mut self, drawn: u64, valid: u64, held: &[(u64, u64)]) {
        let Self { space, stream, columns, agreements, .. } = self;
        agreements.extend(self.core.iter().map(|&literal| lanes::holding(literal, valid, columns)));
        agreements.extend(self.free.iter().enumerate().map(|(place, &threshold)| {
            let (agreeing, open) = held.get(place).copied().unwrap_or((0, valid));
            agreeing | lanes::below(threshold, open, stream)
        }));
        let per_example = 2 + 3 * columns.len() + if space.trained < 1.0 { 20 } else { 0 };
        self.steps += 50 + drawn.count_ones() as usize * per_example + 12 * self.free.len();
        self.steps += space.training.flip_steps() * columns.len();
    }

    /// Finds when the next 64 examples come, of a kind that has this `chance`, and gives the lanes
    /// of those in time.
    fn draw_times(&mut self, chance: f64) -> u64 {
        let (before, mut time) = (self.times.len(), self.times.last().copied().unwrap_or(0));
        if chance == 1.0 && self.space.trained == 1.0 {
            let count = (self.until - time).min(lanes::COUNT as u64);
            self.times.extend((0..count).map(|later| time + 1 + later));
        } else if chance > 0.0 {
            let ln_other = libm::log1p(-chance);
            for _ in 0..lanes::COUNT {
                let others = (libm::log(self.uniform()) / ln_other) as u64;
                if others >= self.until - time {
                    break;
                }
                time += others + 1;
                self.times.push(time);
            }
        }
        let count = self.times.len() - before;
        self.ended = count < lanes::COUNT;
        lanes::first(count)
    }
}
