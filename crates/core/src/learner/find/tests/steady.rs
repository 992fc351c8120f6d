use std::collections::BTreeSet;
use std::ops::ControlFlow;

use proptest::prelude::*;
use rand::seq::index::sample;
use rand::{RngExt, SeedableRng};

use super::super::doubt::separating_parts;
use super::super::largest::Largest;
use super::super::subset::*;
use super::super::*;
use super::pretend::*;
use crate::Stream;

fn lab(command: impl Fn(&Subset) -> Outcome) -> Pretend<impl Fn(&Subset, f64) -> Outcome> {
    Pretend::new(0, move |subset: &Subset, _| command(subset))
}

fn limits(jobs: usize, max_runs: usize) -> Options {
    Options { jobs, max_runs, ..Options::default() }
}

fn find(items: usize, command: impl Fn(&Subset) -> Outcome) -> Findings {
    lab(command).search(items, &Options::default())
}

fn cube(items: usize) -> impl Iterator<Item = Subset> + Clone {
    (0..1usize << items).map(move |bits| Subset::with_capacity_and_blocks(items, [bits]))
}

fn minimal(sets: &[Subset]) -> BTreeSet<Subset> {
    let is_minimal = |set: &&Subset| !sets.iter().any(|part| part != *set && part.is_subset(set));
    sets.iter().filter(is_minimal).cloned().collect()
}

fn outcome(planted: &BTreeSet<Subset>, subset: &Subset, is_untestable: bool) -> Outcome {
    if is_untestable { Outcome::Untestable } else { fails_if(holds(planted, subset)) }
}

/// Three random sets of two or three items, none inside another.
fn plant(items: usize, stream: &mut Stream) -> BTreeSet<Subset> {
    loop {
        let sets = [(); 3].map(|()| {
            let count = stream.random_range(2..=3);
            subset(items, &sample(stream, items, count).into_vec())
        });
        if minimal(&sets).len() == 3 {
            return minimal(&sets);
        }
    }
}

/// What else makes a subset untestable.
#[derive(Clone, Copy, Debug)]
enum Trouble {
    None,
    /// Two items, each of another planted set, cannot be tested together.
    Clash,
    /// An item of no set cannot be tested without an item of one.
    Needs,
}

/// Searches 100 commands, each with its own planted sets and hash. Returns how many searches
/// report exactly those sets in at most `most` runs.
fn exact_of_100(items: usize, chance: f64, trouble: Trouble, most: usize) -> usize {
    let mut runs = Vec::new();
    let is_exact = |&salt: &u64| {
        let stream = &mut Stream::seed_from_u64(salt);
        let planted = plant(items, stream);
        let members = Vec::from_iter(planted.iter().flat_map(|set| set.ones()));
        let pairs = members.iter().flat_map(|&a| members.iter().map(move |&b| (a, b)));
        let mut apart = pairs.filter(|&(a, b)| !planted.iter().any(|set| set[a] && set[b]));
        let outside = Vec::from_iter((0..items).filter(|item| !members.contains(item)).take(2));
        let (a, b) = apart.next().unwrap_or((outside[0], outside[1]));
        let findings = find(items, |x| {
            let is_troubled = match trouble {
                Trouble::None => false,
                Trouble::Clash => x[a] && x[b],
                Trouble::Needs => x[outside[0]] && !x[members[0]],
            };
            outcome(&planted, x, is_troubled || hash(salt, x) < chance)
        });
        runs.push(findings.runs);
        sets(&findings) == planted && findings.runs <= most
    };
    let exact = (0..100).filter(is_exact).count();
    runs.sort_unstable();
    println!(
        "{items} items, {chance} untestable, {trouble:?}: {exact} of 100 exact within {most} runs; \
         median {} runs, most {}",
        runs[50], runs[99]
    );
    exact
}

#[test]
fn planted_sets_are_found_in_few_runs() {
    assert_eq!(exact_of_100(24, 0.0, Trouble::None, 300), 100);
    assert!(exact_of_100(24, 0.3, Trouble::None, 300) >= 98);
    assert!(exact_of_100(1000, 0.3, Trouble::None, 500) >= 98);
}

#[test]
fn planted_sets_are_found_past_obstacles() {
    assert_eq!(exact_of_100(24, 0.0, Trouble::Clash, 300), 100);
    assert!(exact_of_100(24, 0.3, Trouble::Clash, 500) >= 98);
    assert!(exact_of_100(1000, 0.3, Trouble::Clash, 1000) >= 98);
    assert!(exact_of_100(24, 0.3, Trouble::Needs, 500) >= 98);
}

#[test]
fn sets_are_found_when_only_small_subsets_can_be_tested() {
    let planted = BTreeSet::from([subset(24, &[3]), subset(24, &[5, 17])]);
    let findings = find(24, |x| outcome(&planted, x, size(x) > 10));
    assert_eq!(sets(&findings), planted);
    assert!(!findings.is_complete() && findings.stop.is_none());
}

#[test]
fn no_pair_is_missed_when_only_small_subsets_can_be_tested() {
    for limit in [2, 3, 6, 10] {
        let mut most = 0;
        for pair in (0..12).map(|item| [item, 23 - item * 5 % 12]) {
            let planted = BTreeSet::from([subset(24, &pair)]);
            let findings = find(24, |x| outcome(&planted, x, size(x) > limit));
            assert_eq!((sets(&findings), findings.stop), (planted, None), "{limit}");
            most = most.max(findings.runs);
        }
        println!("24 items, at most {limit} testable: most {most} runs");
        assert!(most < 1000, "{limit}: {most}");
    }
}

#[test]
fn sampling_covers_the_pairs_or_ends_at_its_bound() {
    let command = |x: &Subset| outcome(&BTreeSet::new(), x, size(x) > 6);
    let mut lab = lab(command);
    lab.search(24, &limits(1, 10_000));
    for pair in (0..24).flat_map(|a| (0..a).map(move |b| subset(24, &[a, b]))) {
        assert!(lab.log.iter().any(|(x, o)| o[0] == Outcome::Pass && pair.is_subset(x)), "{pair}");
    }
    assert!((2000..2500).contains(&find(300, command).runs));
}

#[test]
fn a_command_that_needs_an_argument_hides_no_set() {
    for broken in 0..6 {
        let planted = BTreeSet::from([subset(6, &[broken])]);
        let findings =
            find(6, |x| if x.is_clear() { Outcome::Fail } else { outcome(&planted, x, false) });
        assert_eq!(sets(&findings), planted);
        assert!(!findings.sets[0].is_confirmed() && findings.contradictions[0].0.count_ones() == 0);
    }
}

#[test]
fn the_extremes_take_few_runs() {
    let always = find(100, |_| Outcome::Fail);
    assert_eq!((sets(&always), always.runs), (BTreeSet::from([subset(100, &[])]), 2 + 1 + 4));
    let never = find(100, |_| Outcome::Pass);
    assert!(always.is_complete() && never.is_complete() && never.sets.is_empty());
    assert_eq!(never.runs, 1 + 6 + 10, "none, all six times, and the spot checks");
    let unknown = find(100, |_| Outcome::Timeout);
    assert!(unknown.sets.is_empty() && !unknown.is_complete() && unknown.runs < 100);
}

#[test]
fn an_item_that_mends_a_set_is_named_beside_it() {
    for (items, sizes) in [(3, [2, 1]), (8, [3, 1]), (12, [2, 1]), (100, [1, 1])] {
        for salt in 0..40 {
            let mut planted = Vec::from_iter(disjoint(items, &sizes, salt));
            planted.sort_by_key(size);
            let [cure, set] = &planted[..] else { unreachable!() };
            let findings = find(items, |x| fails_if(set.is_subset(x) && !cure.is_subset(x)));
            assert_eq!(findings.contradictions, [(to_point(set), to_point(&(set | cure)))]);
            assert_eq!(sets(&findings), BTreeSet::from([set.clone()]));
            assert!(findings.sets[0].is_confirmed() && !findings.is_complete());
        }
    }
}

#[test]
fn spot_checks_part_any_two_items() {
    for items in [2, 12, 13, 28, 29, 211] {
        let parts = separating_parts(&everything(items));
        let is_parted = |a, b| a == b || parts.iter().any(|part| part[a] && !part[b]);
        assert!((0..items).all(|a| (0..items).all(|b| is_parted(a, b))) && parts.len() <= 12);
    }
}

#[test]
fn patches_that_need_others_take_fewer_runs_than_delta_debugging() {
    let planted = BTreeSet::from([subset(40, &[13, 27])]);
    let mut lab = lab(|x| outcome(&planted, x, lacks_a_patch(x)));
    let findings = lab.search(40, &Options { max_sets: Some(1), ..Options::default() });
    assert_eq!(sets(&findings), BTreeSet::from([subset(40, &[2, 5, 8, 11, 13, 14, 17, 27])]));
    assert!(findings.runs <= 104 && findings.stop == Some(Stop::MaxSets), "{}", findings.runs);
}

#[test]
fn only_a_long_proof_is_announced_and_that_early() {
    for (triples, proof) in [(3, None), (6, Some(729)), (10, Some(59_049))] {
        let planted = disjoint(40, &vec![3; triples], 0);
        let mut lab = lab(|x| outcome(&planted, x, false));
        lab.search(40, &limits(1, 400));
        assert_eq!(lab.warnings.len(), proof.iter().len());
        for (&(so_far, to_come), proof) in lab.warnings.iter().zip(proof) {
            assert!(so_far < 30 * triples && (proof - 20..=proof).contains(&to_come), "{to_come}");
        }
    }
}

#[test]
fn a_command_that_answers_at_random_is_given_up() {
    for salt in 0..100 {
        let command = |x: &Subset| if hash(salt, x) < 0.5 { Outcome::Fail } else { Outcome::Pass };
        let findings = lab(command).search(24, &limits(1, 500));
        assert!(!findings.contradictions.is_empty() || findings.runs == 7, "{findings:?}");
        assert!(findings.runs < 500, "{}", findings.runs);
    }
}

#[test]
fn jobs_and_interruptions_do_not_change_the_path() {
    for salt in 0..10 {
        let planted = plant(24, &mut Stream::seed_from_u64(salt));
        let command = |x: &Subset| outcome(&planted, x, hash(salt, x) < 0.3);
        let [mut alone, mut parallel, mut resumed] = [(); 3].map(|()| lab(command));
        alone.search(24, &limits(1, 10_000));
        assert_eq!(sets(&parallel.search(24, &limits(4, 10_000))), planted);
        assert!(alone.log.keys().all(|subset| parallel.log.contains_key(subset)));
        assert!(parallel.batches * 3 < alone.batches * 2);
        while resumed.search(24, &limits(1, 17)).stop.is_some() {}
        assert_eq!(resumed.log, alone.log);
        assert_eq!(parallel.search(24, &limits(1, 10_000)).runs, 0);
    }
}

fn family() -> impl Strategy<Value = (usize, Vec<Subset>)> {
    (1..8usize).prop_flat_map(|items| {
        let set = prop::collection::vec(0..items, 1..5).prop_map(move |set| subset(items, &set));
        (Just(items), prop::collection::vec(set, 0..7))
    })
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 500,
        rng_seed: proptest::test_runner::RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn the_largest_subsets_are_those_of_the_cube((items, sets) in family()) {
        let is_free = |x: &Subset| !sets.iter().any(|set| set.is_subset(x));
        let is_largest = |x: &Subset| is_free(x) && x.zeroes().all(|i| !is_free(&with(x, &[i])));
        let mut listed = Vec::new();
        let largest = Largest::avoiding(&sets, items);
        let is_whole = largest.each(&mut Stream::seed_from_u64(1), &mut |subset| {
            listed.push(subset.clone());
            ControlFlow::Continue(())
        });
        listed.sort_by_key(|subset| subset.as_slice()[0]);
        prop_assert!(is_whole && is_largest(&largest.fill(subset(items, &[]))));
        prop_assert_eq!(listed, Vec::from_iter(cube(items).filter(is_largest)));
    }

    #[test]
    fn a_command_that_always_answers_gives_a_complete_search((items, planted) in family()) {
        let planted = minimal(&planted);
        let findings = find(items, |x| outcome(&planted, x, false));
        prop_assert!(findings.is_complete());
        prop_assert_eq!(sets(&findings), planted);
    }

    #[test]
    fn every_claim_follows_from_the_runs(
        (items, planted) in family(),
        (salt, chance) in (any::<u64>(), 0.0..0.9),
        (jobs, budget) in (1..4usize, 0..150usize),
    ) {
        let planted = minimal(&planted);
        let mut lab = lab(|x: &Subset| outcome(&planted, x, hash(salt, x) < chance));
        let findings = lab.search(items, &limits(jobs, budget));
        let failures = |x: &Subset| lab.count(x, Outcome::Fail);
        let cleared = |x: &Subset| lab.log.iter().any(|(y, o)| o[0] == Outcome::Pass && x.is_subset(y));
        for set in &findings.sets {
            let x = &from_point(&set.items);
            let is_needed = |rest: Subset| lab.log.contains_key(&rest) && cleared(&rest);
            let is_confirmed = failures(x) >= 2 && one_smaller(x).all(is_needed);
            prop_assert_eq!(set.is_confirmed(), is_confirmed);
            prop_assert!(!is_confirmed || planted.contains(x));
            let witnesses = x.zeroes().filter(|&item| failures(&with(x, &[item])) > 0).count();
            prop_assert!(!cleared(x) && (failures(x) > 0 || witnesses >= 2));
        }
        let is_hasty = planted.is_empty() && lab.count(&everything(items), Outcome::Pass) < 6;
        let is_settled = |x: Subset| cleared(&x) || findings.sets.iter().any(|s| s.items.is_below(&to_point(&x)));
        let all_confirmed = findings.sets.iter().all(|set| set.is_confirmed());
        prop_assert_eq!(findings.is_complete(), all_confirmed && !is_hasty && cube(items).all(is_settled));
        prop_assert!(findings.contradictions.is_empty());
    }

    #[test]
    fn any_command_at_all_ends_and_is_confirmed_only_on_runs(
        items in 1..8usize,
        salt: u64,
        cut in 0.0..1.0,
    ) {
        let mut lab = lab(|x| match hash(salt, x) {
            luck if luck < cut => Outcome::Untestable,
            _ => fails_if(hash(!salt, x) * items as f64 <= size(x) as f64),
        });
        let findings = lab.search(items, &Options::default());
        prop_assert!(findings.runs <= 6 << items && findings.stop != Some(Stop::MaxRuns));
        for set in findings.sets.iter().filter(|set| set.is_confirmed()) {
            let x = &from_point(&set.items);
            let is_inside_a_pass =
                |x: &Subset| lab.log.iter().any(|(y, o)| o[0] == Outcome::Pass && x.is_subset(y));
            let is_needed = |x: Subset| {
                lab.log.get(&x).is_some_and(|o| o[0] != Outcome::Fail) && is_inside_a_pass(&x)
            };
            prop_assert!(lab.count(x, Outcome::Fail) >= 2 && one_smaller(x).all(is_needed));
        }
    }
}
