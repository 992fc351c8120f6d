//! The exact equivalence oracle, and how it chooses among counterexamples.

use rand::RngExt;
use rand::seq::SliceRandom;

use super::query::{Equivalence, Stop};
use crate::Stream;
use crate::boolean::Point;
use crate::monotone::{MonotoneDnf, Snapshot};

/// How a counterexample is chosen.
///
/// It grows from a witness: a target term that the hypothesis rejects (positive), or a
/// hypothesis term that the target rejects (negative). The other variables are visited in random
/// order, and one may be set if the vector stays a counterexample.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Policy {
    /// Any witness, uniformly, and each variable with chance ½.
    Random,
    /// A negative witness while there is one, and no variable.
    Minimal,
    /// A negative witness while there is one, and every variable.
    Maximal,
    /// The least helpful of each kind: maximal positives and minimal negatives.
    Adversarial,
}

impl Policy {
    /// Every policy.
    pub const ALL: [Self; 4] = [Self::Random, Self::Minimal, Self::Maximal, Self::Adversarial];
}

/// An equivalence oracle that is always right.
///
/// Two monotone DNF differ exactly when a term of one fails to satisfy the other, so it never
/// searches the cube. It looks only at the terms that the hypothesis has gained or lost since the
/// last query, as long as the learner keeps changing one [`MonotoneDnf`] in place.
pub struct Exact<'a> {
    target: &'a MonotoneDnf,
    policy: Policy,
    stream: Stream,
    witnesses: Option<Witnesses>,
}

impl<'a> Exact<'a> {
    /// An oracle for `target`, which makes its choices with `stream`.
    pub fn new(target: &'a MonotoneDnf, policy: Policy, stream: Stream) -> Self {
        Self { target, policy, stream, witnesses: None }
    }

    /// Sets further variables of `witness`, as far as the policy wants and `rejecting` allows.
    fn grow(&mut self, witness: &Point, rejecting: &MonotoneDnf, positive: bool) -> Point {
        let mut order: Vec<usize> = match self.policy {
            Policy::Minimal => return witness.clone(),
            Policy::Adversarial if !positive => return witness.clone(),
            Policy::Maximal | Policy::Adversarial => witness.complement().ones().collect(),
            Policy::Random => {
                Point::random(witness.features(), &mut self.stream).ones_outside(witness).collect()
            }
        };
        order.shuffle(&mut self.stream);
        rejecting.climb(witness.clone(), &order)
    }
}

impl Equivalence for Exact<'_> {
    fn equivalence(&mut self, hypothesis: &MonotoneDnf) -> Result<Option<Point>, Stop> {
        let target = self.target;
        self.witnesses.take_if(|witnesses| !witnesses.seen.is_of(hypothesis));
        let witnesses = self.witnesses.get_or_insert_with(|| Witnesses::new(target, hypothesis));
        witnesses.update(target, hypothesis);

        let (negative, positive) = (&witnesses.negative.members, &witnesses.positive.members);
        let choices = if self.policy == Policy::Random || negative.is_empty() {
            negative.len() + positive.len()
        } else {
            negative.len()
        };
        if choices == 0 {
            return Ok(None);
        }
        let choice = self.stream.random_range(0..choices);
        let (witness, rejecting, is_positive) = match choice.checked_sub(negative.len()) {
            None => (hypothesis.term(negative[choice]), target, false),
            Some(choice) => (target.term(positive[choice]), hypothesis, true),
        };
        Ok(Some(self.grow(witness, rejecting, is_positive)))
    }
}

/// The terms on which the two formulas disagree, by slot.
struct Witnesses {
    seen: Snapshot,
    /// Hypothesis terms that the target rejects.
    negative: SlotSet,
    /// Target terms that the hypothesis rejects.
    positive: SlotSet,
    /// For each target term, the number of hypothesis terms below it.
    cover: Vec<usize>,
}

impl Witnesses {
    fn new(target: &MonotoneDnf, hypothesis: &MonotoneDnf) -> Self {
        let mut positive = SlotSet::default();
        let bottom = Point::zeros(target.variables());
        target.slots_above(&bottom).for_each(|slot| positive.insert(slot));
        let cover = vec![0; positive.places.len()];
        Self { seen: Snapshot::before(hypothesis), negative: SlotSet::default(), positive, cover }
    }

    fn update(&mut self, target: &MonotoneDnf, hypothesis: &MonotoneDnf) {
        self.seen.update(hypothesis, |slot, gained| {
            let term = hypothesis.term(slot);
            if !gained {
                self.negative.remove(slot);
            } else if !target.accepts(term) {
                self.negative.insert(slot);
            }
            for above in target.slots_above(term) {
                if gained {
                    self.cover[above] += 1;
                    self.positive.remove(above);
                } else {
                    self.cover[above] -= 1;
                    if self.cover[above] == 0 {
                        self.positive.insert(above);
                    }
                }
            }
        });
    }
}

/// A set of small numbers, with insertion, removal and uniform choice in constant time.
#[derive(Default)]
struct SlotSet {
    members: Vec<usize>,
    /// For each number, its place among the members.
    places: Vec<Option<u32>>,
}

impl SlotSet {
    /// Adds `slot`, which is not a member.
    fn insert(&mut self, slot: usize) {
        self.places.resize(self.places.len().max(slot + 1), None);
        self.places[slot] = Some(self.members.len() as u32);
        self.members.push(slot);
    }

    fn remove(&mut self, slot: usize) {
        let Some(place) = self.places.get_mut(slot).and_then(Option::take) else { return };
        self.members.swap_remove(place as usize);
        if let Some(&moved) = self.members.get(place as usize) {
            self.places[moved] = Some(place);
        }
    }
}
