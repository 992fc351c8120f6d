//! The oracles against enumeration of the cube.

use rand::{RngExt, SeedableRng};

use super::*;
use crate::boolean::NamedFormula;
use crate::boolean::Point;
use crate::monotone::MonotoneDnf;
use crate::monotone::RandomTarget;
use crate::{Probability, Stream};

fn seeded(seed: u64) -> Stream {
    Stream::seed_from_u64(seed)
}

fn dnf(text: &str, variables: usize) -> MonotoneDnf {
    MonotoneDnf::from_formula(&text.parse::<NamedFormula>().unwrap().formula, variables).unwrap()
}

fn answers(target: &MonotoneDnf, fault: Fault, p: &str) -> Vec<Answer> {
    let mut teacher = Teacher::new(target, fault, &p.parse().unwrap(), &mut seeded(1));
    Point::cube(target.variables()).map(|v| teacher.membership(&v).unwrap()).collect()
}

fn flipped(v: &Point, variable: usize) -> Point {
    (0..v.features()).map(|i| v.get(i) != (i == variable)).collect()
}

/// Whether `count` is within five standard deviations of a binomial's mean.
fn is_likely(count: usize, trials: usize, chance: f64) -> bool {
    let mean = trials as f64 * chance;
    (count as f64 - mean).abs() <= 5.0 * (mean * (1.0 - chance)).sqrt()
}

#[test]
fn each_teacher_fails_in_its_own_way_on_the_same_coins() {
    let target = dnf("x1 & x2 & x3 | x3 & x4 & x5 | x6 & x7 & x8 & x9", 11);
    let heads = answers(&target, Fault::Incomplete, "0.3");
    assert!(is_likely(heads.iter().filter(|&&a| a == Answer::Unknown).count(), 2048, 0.3));
    let [no, either, yes, wrong, boundary] =
        [Fault::FalseNo, Fault::NoOrUnknown, Fault::FalseYes, Fault::TwoSided, Fault::Boundary]
            .map(|fault| answers(&target, fault, "0.3"));
    assert!(is_likely(either.iter().filter(|&&a| a == Answer::Unknown).count(), 2048, 0.15));
    for (i, v) in Point::cube(11).enumerate() {
        let class = target.accepts(&v);
        let given = [no[i], yes[i], wrong[i], boundary[i]];
        if heads[i] == Answer::Unknown {
            let is_near = (0..11).any(|bit| target.accepts(&flipped(&v, bit)) != class);
            let near = if is_near { Answer::Unknown } else { class.into() };
            assert_eq!(given, [Answer::No, Answer::Yes, (!class).into(), near]);
            assert_ne!(either[i], Answer::Yes);
        } else {
            assert!(given.iter().chain([&heads[i], &either[i]]).all(|&a| a == class.into()));
        }
    }
    assert!(!answers(&target, Fault::Incomplete, "0").contains(&Answer::Unknown));
    assert_eq!(answers(&target, Fault::Incomplete, "1"), [Answer::Unknown; 2048]);
}

#[test]
fn the_malicious_teacher_is_blind_on_at_most_a_fraction_p() {
    let target = dnf("x1 & x2 & x3", 4);
    for (p, bits) in [("1", 0), ("0.5", 1), ("0.49", 2), ("1/4", 2), ("0.2", 3), ("0.01", 7)] {
        for (v, answer) in Point::cube(4).zip(answers(&target, Fault::Malicious, p)) {
            assert_eq!(answer == Answer::Unknown, (0..bits).all(|bit| v.get(bit)), "{p} {v}");
        }
    }
    assert!(!answers(&target, Fault::Malicious, "0").contains(&Answer::Unknown));
}

#[test]
fn coins_persist_and_are_independent_between_neighbours() {
    let target = MonotoneDnf::empty(200);
    let corners = [[].as_slice(), &[63], &[199], &[63, 199]];
    let mut patterns = [0; 16];
    let mut coins = seeded(2);
    for _ in 0..16_000 {
        let mut teacher =
            Teacher::new(&target, Fault::Incomplete, &Probability::half(), &mut coins);
        let pattern = corners.iter().fold(0, |pattern, ones| {
            let v = Point::with_ones(200, ones.iter().copied());
            assert_eq!(teacher.membership(&v), teacher.membership(&v));
            2 * pattern + usize::from(teacher.membership(&v) == Ok(Answer::Unknown))
        });
        patterns[pattern] += 1;
    }
    assert!(patterns.iter().all(|&count| is_likely(count, 16_000, 1.0 / 16.0)), "{patterns:?}");
}

#[test]
fn counterexamples_are_true_and_follow_their_policy() {
    let mut stream = seeded(3);
    for (round, policy) in Policy::ALL.into_iter().cycle().take(60).enumerate() {
        let target = RandomTarget::new(6, round % 5, 3, 0).unwrap().draw(&mut stream);
        let mut oracle = Exact::new(&target, policy, seeded(round as u64));
        let mut h = MonotoneDnf::empty(6);
        for _ in 0..150 {
            // Any change must be noticed, even the swap of one formula for another.
            match stream.random_range(0..12) {
                0 => h = h.minimised(),
                1 => h = target.clone(),
                2..6 => h.remove_terms_below(&Point::random(6, &mut stream)),
                _ => h.insert(Point::random(6, &mut stream)).unwrap(),
            }
            let is_wrong = |v: &Point| h.accepts(v) != target.accepts(v);
            let Some(v) = oracle.equivalence(&h).unwrap() else {
                assert!(!Point::cube(6).any(|v| is_wrong(&v)));
                continue;
            };
            assert!(is_wrong(&v));
            let positive = target.accepts(&v);
            if policy != Policy::Random {
                assert_eq!(positive, h.terms().all(|term| target.accepts(term)));
            }
            match (policy, positive) {
                (Policy::Minimal, true) => assert!(target.terms().any(|term| *term == v)),
                (Policy::Minimal | Policy::Adversarial, false) => {
                    assert!(h.terms().any(|term| *term == v));
                }
                (Policy::Random, _) => {}
                _ => assert!(v.complement().ones().all(|bit| !is_wrong(&flipped(&v, bit)))),
            }
        }
    }
}

#[test]
fn the_random_policy_takes_any_witness_and_half_the_variables() {
    let (target, h) = (dnf("x1 | x2", 4), dnf("x3", 4));
    let mut oracle = Exact::new(&target, Policy::Random, seeded(4));
    let drawn: Vec<Point> = (0..3000).map(|_| oracle.equivalence(&h).unwrap().unwrap()).collect();
    assert!(is_likely(drawn.iter().filter(|v| h.accepts(v)).count(), 3000, 1.0 / 3.0));
    assert!(is_likely(drawn.iter().filter(|v| v.get(3)).count(), 3000, 0.5));
}

#[test]
fn counting_ignores_repeats_and_the_budget_does_not() {
    let target = dnf("x1", 2);
    let teacher = Teacher::new(&target, Fault::Incomplete, &Probability::half(), &mut seeded(5));
    let judge = Exact::new(&target, Policy::Minimal, seeded(6));
    let mut oracle = Counting::new(Budget::new(Pair(teacher, judge), 11));
    Point::cube(2).chain(Point::cube(2)).for_each(|v| assert!(oracle.membership(&v).is_ok()));
    ["false", "true", "x1"].iter().for_each(|h| assert!(oracle.equivalence(&dnf(h, 2)).is_ok()));
    assert_eq!(oracle.equivalence(&target), Err(Stop::OutOfQueries));
    assert_eq!(oracle.membership(&Point::zeros(2)), Err(Stop::OutOfQueries));
    let expected = Counts {
        membership_queries: 4,
        equivalence_queries: 3,
        positive_counterexamples: 1,
        negative_counterexamples: 1,
    };
    assert_eq!(oracle.counts(), expected);
}

#[test]
fn a_fixed_hypothesis_makes_mistakes_at_the_rate_of_its_error() {
    let (target, h) = (dnf("x1 | x69 & x70", 70), dnf("x1", 70));
    let mut oracle = Online::new(&target, 8000, seeded(7));
    let mistakes = std::iter::from_fn(|| oracle.equivalence(&h).unwrap()).count();
    assert!(is_likely(mistakes, 8000, 0.125));
}

#[test]
fn sampling_seldom_accepts_an_error_of_epsilon_and_seldom_rejects_the_target() {
    let (target, poor) = (dnf("x1 | x2 & x3", 5), dnf("x1", 5));
    for label_noise in [0.0, 0.2] {
        let settings = Sampling { epsilon: 0.125, delta: 0.1, label_noise, max_examples: 1 << 20 };
        let accepted = |h: &MonotoneDnf| {
            let verdict = |seed| Sampled::new(&target, settings, seeded(seed)).equivalence(h);
            (0..2000).filter(|&seed| verdict(seed) == Ok(None)).count()
        };
        // The first query has half of δ to spend, and the test is close to tight.
        assert!((50..150).contains(&accepted(&poor)));
        assert!(accepted(&target) >= if label_noise == 0.0 { 2000 } else { 1750 });
        let mut brief = Sampled::new(&target, Sampling { max_examples: 3, ..settings }, seeded(8));
        assert_eq!(brief.equivalence(&target), Err(Stop::OutOfExamples));
    }
}

#[test]
fn the_budget_ends_a_learner_who_keeps_proposing_a_huge_formula() {
    struct NeverSatisfied;
    impl Equivalence for NeverSatisfied {
        fn equivalence(&mut self, _: &MonotoneDnf) -> Result<Option<Point>, Stop> {
            Ok(Some(Point::zeros(16)))
        }
    }
    let mut hypothesis = MonotoneDnf::empty(16);
    Point::cube(16).take(50_000).for_each(|term| hypothesis.insert(term).unwrap());
    let mut oracle = Budget::new(NeverSatisfied, 1_000_000);
    let answered = std::iter::from_fn(|| oracle.equivalence(&hypothesis).ok()).count();
    assert_eq!(answered, 5_000_000_000 / 50_000);
    assert_eq!(oracle.equivalence(&hypothesis), Err(Stop::OutOfRoom));
}
