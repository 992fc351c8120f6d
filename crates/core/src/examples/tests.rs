use std::collections::BTreeMap;

use proptest::prelude::*;
use rand::{Rng, SeedableRng};

use super::*;
use crate::Stream;
use crate::boolean::{ClauseSpace, Formula, Point};
use crate::testing::{self, chance_of, seeded};

fn draw(source: &Source, class: Class, count: usize) -> Examples {
    Sampler::new(source, class).unwrap().draw(count, &mut Stream::seed_from_u64(1))
}

fn counts(examples: &Examples) -> BTreeMap<(Point, bool), f64> {
    let mut counts = BTreeMap::new();
    examples.iter().for_each(|example| *counts.entry(example).or_default() += 1.0);
    counts
}

/// Bernstein's inequality puts a right sampler outside this with a chance below 1e-9.
fn is_plausible(count: f64, expected: f64) -> bool {
    (count - expected).abs() <= 7.0 * expected.sqrt() + if expected > 0.0 { 15.0 } else { 0.0 }
}

proptest! {
    #![proptest_config(seeded(100))]

    #[test]
    fn each_point_is_drawn_at_its_conditional_rate(source in testing::source(4), class in testing::class()) {
        let total = chance_of(&source, |_, label| class.admits(label));
        prop_assert_eq!(source.require(class).is_ok(), total > 0.0);
        if total > 0.0 {
            let counts = counts(&draw(&source, class, 20_000));
            for example in Point::cube(4).flat_map(|x| [(x.clone(), false), (x, true)]) {
                let is_it = |x: &Point, label| class.admits(label) && (x, label) == (&example.0, example.1);
                let expected = 20_000.0 * chance_of(&source, is_it) / total;
                let count = counts.get(&example).copied().unwrap_or(0.0);
                prop_assert!(is_plausible(count, expected), "{example:?}: {count} against {expected}");
            }
        }
    }

    #[test]
    fn the_dual_flips_features_and_labels(source in testing::source(4)) {
        let dual = source.dual();
        let Source::Independent(flipped) = &dual else { unreachable!() };
        for (x, label) in draw(&source, Class::All, 70).dual().iter() {
            prop_assert_eq!(flipped.target().accepts(&x), label);
            prop_assert_eq!(flipped.diagram().accepts(&x), label);
            let original = chance_of(&source, |y, _| *y == x.complement());
            prop_assert!((chance_of(&dual, |y, _| *y == x) - original).abs() < 1e-12);
        }
    }

    #[test]
    fn a_longer_draw_keeps_the_first_examples(source in testing::source(5), count in 0..150usize) {
        let longer = draw(&source, Class::All, 200);
        prop_assert!(draw(&source, Class::All, count).iter().eq(longer.iter().take(count)));
    }
}

#[test]
fn a_class_rarer_than_any_float_is_sampled() {
    let forced = (0..2000).map(Formula::Feature);
    let target = Formula::all(forced.chain([Formula::any((2000..2002).map(Formula::Feature))]));
    let p = vec![crate::Probability::half(); 2002];
    let source = Source::Independent(Independent::new(target.clone(), p).unwrap());
    let counts = counts(&draw(&source, Class::Positive, 3000));
    assert_eq!(counts.len(), 3);
    assert!(counts.iter().all(|((x, _), &count)| target.accepts(x) && is_plausible(count, 1000.0)));
}

#[test]
fn rows_of_the_class_are_drawn_uniformly() {
    let rows = Rows::new(Point::cube(3).map(|x| (x.clone(), x.get(0))).collect()).unwrap();
    let counts = counts(&draw(&Source::Rows(rows), Class::Negative, 8000));
    assert_eq!(counts.len(), 4);
    assert!(counts.iter().all(|((x, label), &n)| !x.get(0) && !label && is_plausible(n, 2000.0)));
}

#[test]
fn random_targets_have_distinct_clauses_of_one_size() {
    let space = ClauseSpace { features: 4, k: 2, negations: false };
    let all_six = RandomCnf::new(space, 6).unwrap().draw(&mut Stream::seed_from_u64(1));
    assert!(all_six.clauses.into_iter().eq(space.clauses().filter(|c| c.literals().len() == 2)));
    assert_eq!(RandomCnf::new(space, 7), None);
}

/// Every stored result depends on these draws, so an upgrade of rand must not change them.
#[test]
fn the_draws_are_pinned() {
    let stream = &mut Stream::from_seed([7; 32]);
    let space = ClauseSpace { features: 50, k: 2, negations: true };
    let target = Formula::from(&RandomCnf::new(space, 2).unwrap().draw(stream));
    assert_eq!(target.to_string(), "(x21 | !x50) & (x28 | x31)");
    assert_eq!(stream.next_u64(), 13833737700904125367);
}
