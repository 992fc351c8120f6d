//! One test example, and a sequence of training examples as that one sees them.
//!
//! No hypothesis is ever built. All that matters of a training example is on which of the test
//! example's exposed literals it agrees, and a clause dies at the first that agrees on all of its.

use boolearn_core::Stream;
use boolearn_core::boolean::Literal;
use rand::{Rng, RngExt};

use super::census::Clause;
use super::core::{Core, Given};
use super::lanes;
use crate::reduced::Reduced;

/// What all histories of one problem share.
pub(super) struct World<'a> {
    pub reduced: &'a Reduced,
    pub positives: Core<'a>,
    pub any_positive: Given<'a>,
    /// The chances that a feature of each free group is false and true, and the group's size.
    groups: Vec<([f64; 2], usize)>,
    /// The chance that a training example is positive.
    trained: f64,
}

impl<'a> World<'a> {
    pub fn new(reduced: &'a Reduced, trained: f64) -> Self {
        let positives = Core::new(&reduced.core.positive);
        let any_positive = positives.given(&[]);
        Self {
            reduced,
            positives,
            any_positive,
            groups: reduced
                .free
                .iter()
                .map(|group| (crate::fraction::chances(&group.tested), group.size))
                .collect::<Vec<_>>(),
            trained,
        }
    }
}

/// The way in which a training example first differs from a clause that it must satisfy.
struct Case<'a> {
    /// The threshold for the chance of this case, given that it is no earlier one.
    threshold: u64,
    /// Its core features, if it differs on one. Otherwise it agrees on all of the clause's.
    core: Option<Given<'a>>,
}

/// Training examples are drawn as they are needed, 64 positive ones at a time.
pub(super) struct History<'a> {
    world: &'a World<'a>,
    stream: Stream,
    /// The exposed literals of the core, which come first among the vertices.
    core: Vec<Literal>,
    /// For each exposed free feature, the threshold for the chance of agreeing on it.
    free: Vec<u64>,
    /// The vertices of the clause that every training example satisfies, if there is one.
    pub held: Option<Vec<usize>>,
    cases: Vec<Case<'a>>,
    /// The core features of the examples that are in none of the cases with a core of their own.
    agreeing: Option<Given<'a>>,
    /// ln of the chance that a training example is negative.
    ln_negative: f64,
    /// No training example after this one is drawn.
    until: u64,
    ended: bool,
    /// The number of each positive example among all, from 1.
    pub times: Vec<u64>,
    /// For each word of positive examples and each vertex, those that agree on it.
    agreements: Vec<u64>,
    columns: Vec<u64>,
    /// The work done so far.
    pub steps: usize,
}

impl<'a> History<'a> {
    pub fn new(world: &'a World<'a>, stream: Stream) -> Self {
        Self {
            world,
            stream,
            core: Vec::new(),
            free: Vec::new(),
            held: None,
            cases: Vec::new(),
            agreeing: None,
            ln_negative: 0.0,
            until: 0,
            ended: true,
            times: Vec::new(),
            agreements: Vec::new(),
            columns: vec![0; world.reduced.space.features],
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

    pub fn reduced(&self) -> &'a Reduced {
        self.world.reduced
    }

    /// Starts again, with a test example from `tested` and up to `until` training examples.
    pub fn restart(&mut self, tested: &Given<'_>, until: u64) {
        self.start(tested, &Clause { core: &[], free: &[], satisfied: 1.0 }, until);
        self.ln_negative = libm::log1p(-self.world.trained);
        self.held = None;
    }

    /// Starts again, on the condition that the test example falsifies `clause` and that no
    /// training example does.
    pub fn restart_holding(&mut self, clause: &Clause<'_>, until: u64) {
        let World { positives, any_positive, groups, trained, reduced } = self.world;
        let agreeing = positives.given(clause.core);
        self.start(&agreeing, clause, until);
        let useful = trained * clause.satisfied;
        self.ended |= useful == 0.0;
        self.ln_negative = libm::log1p(-useful / (1.0 - trained + useful));
        let core = clause.core.iter().map(|held| self.core.partition_point(|l| l < held));
        self.held = Some(core.chain((self.core.len()..).take(clause.free.len())).collect());

        // {i ∨ j ∨ …} = {i} ⊕ {¬i j} ⊕ …, so that even a clause that is rarely satisfied is.
        let mut cases = Vec::new();
        for (place, &literal) in clause.core.iter().enumerate() {
            let given = positives.given(&[&clause.core[..place], &[!literal]].concat());
            cases.push((given.mass / any_positive.mass, Some(given)));
        }
        let mut so_far = agreeing.mass / any_positive.mass;
        for literal in clause.free {
            let chances = groups[literal.group].0;
            cases.push((so_far * chances[usize::from(!literal.value)], None));
            so_far *= chances[usize::from(literal.value)];
        }
        let mut rest = 0.0;
        self.cases.extend(cases.into_iter().rev().map(|(chance, core)| {
            rest += chance;
            Case { threshold: lanes::threshold(chance / rest), core }
        }));
        self.cases.reverse();
        self.agreeing = Some(agreeing);
        self.steps += (clause.core.len() + 1) * (200 + 8 * reduced.core.positive.size());
    }

    fn start(&mut self, tested: &Given<'_>, clause: &Clause<'_>, until: u64) {
        let World { reduced, groups, trained, .. } = self.world;
        self.columns.fill(0);
        tested.draw(1, &mut self.columns, &mut self.stream);
        let point = self.columns.iter().enumerate();
        let point = point.map(|(feature, &column)| Literal { feature, negated: column == 0 });
        self.core.clear();
        self.core.extend(point.filter(|literal| literal.negated || reduced.space.negations));

        let agreement = |group: usize, value| lanes::threshold(groups[group].0[usize::from(value)]);
        self.free.clear();
        self.free.extend(clause.free.iter().map(|literal| agreement(literal.group, literal.value)));
        for (group, &(_, size)) in groups.iter().enumerate() {
            let taken = clause.free.iter().filter(|literal| literal.group == group).count();
            let thresholds = [agreement(group, false), agreement(group, true)];
            for _ in taken..size {
                let value = self.stream.next_u64() >> 1 < thresholds[1];
                if !value || reduced.space.negations {
                    self.free.push(thresholds[usize::from(value)]);
                }
            }
            self.steps += 5 * size;
        }
        (self.until, self.ended, self.agreeing) = (until, *trained == 0.0, None);
        self.cases.clear();
        self.times.clear();
        self.agreements.clear();
        self.steps += 100 + 4 * self.columns.len();
    }

    /// For each vertex, the positive examples of the `word`th 64 that agree on it.
    /// `None` once there are no more of them.
    pub fn word(&mut self, word: usize) -> Option<&[u64]> {
        while self.times.len() <= word * lanes::COUNT {
            if self.ended {
                return None;
            }
            self.draw_word();
        }
        Some(&self.agreements[word * self.vertices()..][..self.vertices()])
    }

    fn draw_word(&mut self) {
        let all = self.draw_times();
        let Self { world, stream, columns, agreements, .. } = self;
        columns.fill(0);
        let mut undecided = all;
        // For each held free literal: the examples that agree on it, and that may do as they like.
        let mut held = Vec::new();
        let mut core_agrees = all;
        for case in &self.cases {
            let differing = lanes::below(case.threshold, undecided, stream);
            match &case.core {
                Some(core) => {
                    core.draw(differing, columns, stream);
                    core_agrees ^= differing;
                }
                None => held.push((undecided ^ differing, all ^ undecided)),
            }
            undecided ^= differing;
        }
        self.agreeing.as_ref().unwrap_or(&world.any_positive).draw(core_agrees, columns, stream);

        let column = |l: &Literal| columns[l.feature] ^ if l.negated { all } else { 0 };
        agreements.extend(self.core.iter().map(column));
        agreements.extend(self.free.iter().enumerate().map(|(place, &threshold)| {
            let (agreeing, open) = held.get(place).copied().unwrap_or((0, all));
            agreeing | lanes::below(threshold, open, stream)
        }));
        let per_example = 2 + 3 * columns.len() + if self.world.trained < 1.0 { 20 } else { 0 };
        self.steps += 50 + all.count_ones() as usize * per_example + 12 * self.free.len();
    }

    /// Finds when the next 64 positive examples come, and gives the lanes of those in time.
    fn draw_times(&mut self) -> u64 {
        let (before, mut time) = (self.times.len(), self.times.last().copied().unwrap_or(0));
        if self.world.trained == 1.0 {
            let count = (self.until - time).min(lanes::COUNT as u64);
            self.times.extend((0..count).map(|later| time + 1 + later));
        } else {
            for _ in 0..lanes::COUNT {
                let negatives = (libm::log(self.uniform()) / self.ln_negative) as u64;
                if negatives >= self.until - time {
                    break;
                }
                time += negatives + 1;
                self.times.push(time);
            }
        }
        let count = self.times.len() - before;
        self.ended = count < lanes::COUNT;
        lanes::first(count)
    }
}
