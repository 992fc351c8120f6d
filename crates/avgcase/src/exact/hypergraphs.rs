//! The inclusion–exclusion sum for one test example.
//!
//! Call the example's exposed literals *vertices*, and each k of them an *edge*: a longest clause
//! that it falsifies. A training example agrees with it on some vertices, and kills the edges
//! within those. The chance that every edge is killed is
//!
//! ```text
//! Σ over the sets F of edges of (−1)^|F| · r(F)ⁿ
//! ```
//!
//! where r(F) is the chance that a training example kills none of F. It is taken in two steps.
//!
//! 1. *Building.* F gets its edges on the first vertices, one vertex at a time. Vertices of one
//!    colour are interchangeable, so relabelling them changes neither |F| nor r(F), and maps the
//!    ways to extend F onto each other. So after each vertex F is relabelled towards a canonical
//!    *form*, and equal forms are merged, with the sum of their signs. Any relabelling that keeps
//!    the colours is right; a better one only merges more.
//! 2. *Finishing.* The *late* edges, which touch a later vertex, are not built at all. An example
//!    spares a set L of them when those that it kills lie within the complement of L. So one sum
//!    over subsets gives r for every L at once.

use std::hash::Hash;
use std::ops::AddAssign;

use rayon::prelude::*;
use rustc_hash::FxHashMap;

use super::relabel::{MAX_VERTICES, Relabeller};
use crate::count::choose;

/// The most edges left to the transform, whose sets index a table.
const MAX_LATE_EDGES: f64 = 22.0;
/// The most edges, so that a count of their sets fits in an `i64`.
const MAX_EDGES: f64 = 62.0;
/// The steps of one relabelling.
const RELABELLING: f64 = 300.0;
/// The sets of edges in one thread's task.
const TASK: usize = 1 << 18;

/// An exact mass: a machine word where that is enough.
pub(super) trait Mass:
    Clone + Default + Eq + Hash + Send + Sync + for<'a> AddAssign<&'a Self>
{
}

impl Mass for u64 {}
impl Mass for u128 {}
impl Mass for dashu_int::UBig {}

/// A signed count for each key.
type SignedCounts<K> = FxHashMap<K, i64>;

/// A bit set of edges, and the sum of the signs of the sets that were merged into it.
type Form = (u64, i64);

/// How the sum is taken for vertices in runs of one colour.
pub(super) struct Hypergraphs {
    k: usize,
    /// For each vertex, the first of its colour.
    colours: Vec<usize>,
    /// The number of vertices that are added one at a time.
    built: usize,
    /// The expected number of steps.
    pub steps: f64,
}

impl Hypergraphs {
    /// The cheapest way for colours with `runs` vertices each, which are more than `k` in all.
    pub fn new(runs: &[usize], k: usize) -> Option<Self> {
        let vertices: usize = runs.iter().sum();
        let edges = choose(vertices, k);
        if vertices > MAX_VERTICES || edges > MAX_EDGES {
            return None;
        }
        let mut colours = Vec::with_capacity(vertices);
        runs.iter().for_each(|&run| colours.extend(vec![colours.len(); run]));

        // Building one more vertex multiplies the forms, and leaves fewer edges to finish with.
        let agreements = libm::exp2(vertices as f64);
        let (mut building, mut forms, mut symmetries) = (0.0, 1.0, 1.0);
        let mut best: Option<(usize, f64)> = None;
        for (built, first) in colours.iter().enumerate() {
            let left = edges - choose(built, k);
            let finishing = 2.0 * agreements + libm::exp2(left) * (6.0 + left / 2.0);
            let steps = agreements * edges + building + forms * finishing;
            if left <= MAX_LATE_EDGES && best.is_none_or(|(_, least)| steps < least) {
                best = Some((built, steps));
            }
            symmetries *= (built + 1 - first) as f64;
            let extended = forms * libm::exp2(choose(built, k - 1));
            building += extended * RELABELLING;
            // Hypergraphs with symmetries of their own, and forms that failed to merge, add some.
            forms = extended.min(libm::exp2(choose(built + 1, k)) / symmetries * 2.0 + 16.0);
        }
        best.map(|(built, steps)| Self { k, colours, built, steps })
    }

    /// The same for a kind whose cost is known to be finite. At most `k` vertices need no sum.
    pub fn of_kind(runs: &[usize], k: usize) -> Option<Self> {
        let sum =
            || Self::new(runs, k).expect("a kind that is past the limits has an infinite cost");
        (runs.iter().sum::<usize>() > k).then(sum)
    }

    /// A guess at the number of distinct values of r.
    pub fn rates(&self) -> f64 {
        let places = self.colours.iter().enumerate().map(|(at, first)| (at + 1 - first) as f64);
        // Even hypergraphs that are not isomorphic often share r, the more so the fewer colours.
        libm::exp2(choose(self.colours.len(), self.k)) / libm::pow(places.product(), 1.5)
    }

    /// Each r(F) with the sum of its signs. `agreements[A]` is the mass of the training examples
    /// that agree on exactly the vertices in the bit set A.
    pub fn sum<M: Mass>(&self, agreements: &[M]) -> SignedCounts<M> {
        let (forms, finisher) = self.build(agreements);
        count_each(&forms, (TASK >> finisher.late).max(1), |form, count, counts| {
            finisher.finish((form, count), |rate, count| *counts.entry(rate).or_default() += count);
        })
    }

    /// Gives the same terms to `visit`, in a fixed order and with equal rates left apart.
    pub fn each_term<M: Mass>(&self, agreements: &[M], mut visit: impl FnMut(M, i64)) {
        let (mut forms, finisher) = self.build(agreements);
        forms.sort_unstable();
        forms.into_iter().for_each(|form| finisher.finish(form, &mut visit));
    }

    /// The forms on the first vertices, and what finishes them.
    fn build<'a, M: Mass>(&self, agreements: &'a [M]) -> (Vec<Form>, Finisher<'a, M>) {
        // By increasing bit set, so the edges on the first vertices come first.
        let sets = 0..agreements.len() as u32;
        let edges: Vec<u32> = sets.filter(|set| set.count_ones() as usize == self.k).collect();
        let forms = (self.k..=self.built)
            .fold(vec![(0, 1)], |forms, vertices| self.add_vertex(&forms, vertices, &edges));

        let killed = |agreed: u32| {
            edges.iter().rfold(0u64, |killed, edge| killed << 1 | u64::from(edge & !agreed == 0))
        };
        let occurring = (0..).zip(agreements).filter(|(_, mass)| **mass != M::default());
        let kills = occurring.map(|(set, mass)| (killed(set), mass)).collect();
        let early = on_first(&edges, self.built);
        (forms, Finisher { kills, early, late: edges.len() - early })
    }

    /// The forms on so many `vertices`, from the `forms` on one fewer.
    fn add_vertex(&self, forms: &[Form], vertices: usize, edges: &[u32]) -> Vec<Form> {
        let (old, new) = (on_first(edges, vertices - 1), on_first(edges, vertices));
        let relabeller = Relabeller::new(&self.colours[..vertices], &edges[..new]);
        // A quick relabelling merges most, and leaves few for the thorough one.
        let task = TASK >> 4 >> (new - old).min(14);
        let extended = count_each(forms, task, |form, count, counts| {
            for added in 0..1u64 << (new - old) {
                let form = relabeller.roughly(form | added << old);
                *counts.entry(form).or_default() += signed(count, added);
            }
        });
        let extended = Vec::from_iter(extended);
        if !relabeller.has_choice() {
            return extended;
        }
        Vec::from_iter(count_each(&extended, TASK >> 6, |form, count, counts| {
            *counts.entry(relabeller.thoroughly(form)).or_default() += count;
        }))
    }
}

/// The training examples, as the late edges see them.
struct Finisher<'a, M> {
    /// Each bit set of edges that some examples kill, with their mass.
    kills: Vec<(u64, &'a M)>,
    /// The numbers of edges that are built, and that are not.
    early: usize,
    late: usize,
}

impl<M: Mass> Finisher<'_, M> {
    /// Gives `visit` r and the signed count, for one form with each set of late edges.
    fn finish(&self, (form, count): Form, mut visit: impl FnMut(M, i64)) {
        // Of the examples that spare the form: those that kill exactly these late edges, and then
        // those that kill at most these.
        let mut masses = vec![M::default(); 1 << self.late];
        for (killed, mass) in self.kills.iter().filter(|(killed, _)| killed & form == 0) {
            masses[(killed >> self.early) as usize] += mass;
        }
        sum_over_subsets(&mut masses);
        // Counting backwards takes the complement of each set.
        for (added, rate) in (0..).zip(masses.into_iter().rev()) {
            visit(rate, signed(count, added));
        }
    }
}

/// How many of `edges` lie on the first so many `vertices`.
fn on_first(edges: &[u32], vertices: usize) -> usize {
    edges.partition_point(|edge| edge >> vertices == 0)
}

/// `count`, with its sign changed once for each of `edges`.
fn signed(count: i64, edges: u64) -> i64 {
    if edges.count_ones() % 2 == 1 { -count } else { count }
}

/// Lets `add` count each of `forms`, in tasks of `task` forms. Integers add in any order.
fn count_each<K: Eq + Hash + Send>(
    forms: &[Form],
    task: usize,
    add: impl Fn(u64, i64, &mut SignedCounts<K>) + Sync,
) -> SignedCounts<K> {
    let count = |mut counts: SignedCounts<K>, forms: &[Form]| {
        forms.iter().for_each(|&(form, count)| add(form, count, &mut counts));
        counts
    };
    if forms.len() <= task {
        return count(SignedCounts::default(), forms);
    }
    let share = forms.len().div_ceil(rayon::current_num_threads()).max(task);
    let parts = forms.par_chunks(share).map(|forms| count(SignedCounts::default(), forms));
    let merged = parts.reduce_with(|mut all, more| {
        more.into_iter().for_each(|(key, count)| *all.entry(key).or_default() += count);
        all
    });
    merged.unwrap_or_default()
}

/// Replaces the entry of each bit set by the sum over its subsets (Yates's transform).
fn sum_over_subsets<M: Mass>(masses: &mut [M]) {
    for bit in 0..masses.len().trailing_zeros() {
        for block in masses.chunks_exact_mut(2 << bit) {
            let (without, with) = block.split_at_mut(1 << bit);
            with.iter_mut().zip(&*without).for_each(|(with, without)| *with += without);
        }
    }
}
