use rand::{RngExt, SeedableRng};

use super::channel::entropy;
use super::{Belief, Channel};
use crate::Stream;

/// The chance of `answers`, each a truth and whether it got "yes", from a fresh channel.
fn likelihood(answers: impl Iterator<Item = (bool, bool)>, mut channel: Channel) -> f64 {
    let chance = |(positive, yes)| {
        let p = channel.chance_of_yes(positive);
        channel.observe(positive, yes);
        if yes { p } else { 1.0 - p }
    };
    answers.map(chance).product()
}

/// A channel that has seen so many answers that a few more change nothing.
fn known(if_negative: f64, if_positive: f64) -> Channel {
    let mut channel = Channel::default();
    for _ in 0..200_000 {
        channel.count(false, if_negative);
        channel.count(true, if_positive);
    }
    channel
}

#[test]
fn the_belief_is_the_integral_over_both_rates() {
    let answers = [(3, true), (1, false), (2, true), (2, false), (0, false), (4, true), (1, true)];
    let prior = [1.0, 2.0, 0.0, 3.0, 1.0];
    let mut belief = Belief::new(prior, Channel::default());
    answers.iter().for_each(|&(prefix, yes)| belief.observe(prefix, yes));
    // With u = t^10 for the distance from the truthful end, both densities are smooth in t.
    let integral = |place: usize, positive: bool, [lie, truth]: [f64; 2]| -> f64 {
        let own = answers.iter().filter(|&&(prefix, _)| (place <= prefix) == positive);
        let at = |t: f64| {
            let u = t.powi(10);
            let chance = own.clone().map(|&(_, yes)| if yes == positive { 1.0 - u } else { u });
            chance.product::<f64>() * t.powf(10.0 * lie - 1.0) * (1.0 - u).powf(truth - 1.0)
        };
        (0..20_000).map(|i| at((f64::from(i) + 0.5) / 20_000.0)).sum()
    };
    let joint = |i: usize| prior[i] * integral(i, false, [0.2, 1.5]) * integral(i, true, [0.4, 1.]);
    let total: f64 = (0..5).map(joint).sum();
    for place in 0..5 {
        assert!((belief.chance(place) - joint(place) / total).abs() < 1e-4, "{place}");
    }
}

#[test]
fn the_question_leaves_the_least_entropy_on_average() {
    let mut stream = Stream::seed_from_u64(1);
    let bits =
        |belief: &Belief| -> f64 { (0..12).map(|i| belief.chance(i)).map(|p| -p * p.log2()).sum() };
    let mut belief = Belief::new((0..12).map(|_| stream.random::<f64>()), Channel::default());
    let mut answers: Vec<(usize, bool)> = Vec::new();
    for _ in 0..25 {
        let left_after = |prefix: usize, yes: bool| {
            let ratio = |place: usize| {
                let past = answers.iter().map(|&(prefix, yes)| (place <= prefix, yes));
                likelihood(past.clone().chain([(place <= prefix, yes)]), Channel::default())
                    / likelihood(past, Channel::default())
            };
            let mut after = belief.clone();
            after.observe(prefix, yes);
            (0..12).map(|place| belief.chance(place) * ratio(place)).sum::<f64>() * bits(&after)
        };
        let left = |prefix| left_after(prefix, true) + left_after(prefix, false);
        let asked = belief.question(|prefix| prefix != 6).unwrap();
        assert!(asked != 6 && (0..12).all(|other| other == 6 || left(asked) < left(other) + 1e-6));
        let yes = stream.random_bool(if asked >= 5 { 0.7 } else { 0.2 });
        belief.observe(asked, yes);
        answers.push((asked, yes));
    }
    assert_eq!(belief.question(|_| false), None);
    assert_eq!(entropy(0.5), 1.0);
}

#[test]
fn keeping_items_in_any_order_gives_the_posterior_over_all_sets() {
    // Each of 7 items is needed with chance 0.3, so the prior does not depend on what is found.
    let prior = |len: usize, _| {
        let last = |place: usize| 0.7f64.powi((len - 1 - place) as i32);
        Vec::from_iter((0..len).map(|place| last(place) * if place == 0 { 1.0 } else { 0.3 }))
    };
    let (mut stream, channel) = (Stream::seed_from_u64(2), known(0.2, 0.7));
    let mut belief = Belief::new(prior(8, 0.0), channel);
    let weight = |set: u32| (0.3f64 / 0.7).powi(set.count_ones() as i32);
    let mut sets = Vec::from_iter((0..128).map(weight));
    let mut kept = 0;
    for item in [5, 2, 6, 3] {
        belief.keep(item, prior);
        kept |= 1 << (item - 1);
        for _ in 0..4 {
            let (prefix, yes) = (stream.random_range(0..8), stream.random());
            belief.observe(prefix, yes);
            for (set, weight) in sets.iter_mut().enumerate() {
                let positive = (set & !kept) >> prefix == 0;
                *weight *= likelihood([(positive, yes)].into_iter(), channel);
            }
        }
    }
    let chance = |event: &dyn Fn(usize) -> bool| {
        (0..128).filter(|&set| event(set)).map(|set| sets[set]).sum::<f64>()
            / sets.iter().sum::<f64>()
    };
    for prefix in 0..8 {
        let expected = chance(&|set| (set & !kept) >> prefix == 0);
        assert!((belief.chance_of_positive(prefix) - expected).abs() < 1e-4);
    }
    assert_eq!(belief.kept(), [6, 5, 3, 2]);
    for (item, needed) in belief.needed(0) {
        let expected = chance(&|set| set & !kept == 0 && set >> (item - 1) & 1 == 1);
        assert!((needed * belief.chance(0) - expected).abs() < 1e-4, "{item}");
    }
}

#[test]
fn a_place_of_99_percent_is_seldom_wrong_and_the_rates_are_learned() {
    let mut stream = Stream::seed_from_u64(3);
    for rates in [[0.0, 1.0], [0.0, 0.5], [0.02, 0.5], [0.25, 0.75], [0.5, 1.0]] {
        let (mut channel, mut wrong) = (Channel::default(), 0);
        for _ in 0..200 {
            let place = stream.random_range(0..64);
            let mut belief = Belief::new([1.0; 64], channel);
            while belief.likeliest().1 < 0.99 {
                let prefix = belief.question(|_| true).unwrap();
                belief.observe(prefix, stream.random_bool(rates[usize::from(place <= prefix)]));
            }
            wrong += usize::from(belief.likeliest().0 != place);
            channel = belief.channel();
        }
        assert!(wrong <= 6, "{wrong} of 200 at {rates:?}");
        for (positive, rate) in [false, true].into_iter().zip(rates) {
            assert!((channel.chance_of_yes(positive) - rate).abs() < 0.04, "{channel:?}");
        }
    }
}

#[test]
fn questions_asked_at_once_spread_as_far_as_answers_can_be_trusted() {
    let asked = |channel| Belief::new([1.0; 64], channel).questions(7, |_| true);
    assert_eq!(asked(known(0.0, 1.0)), [31, 15, 47, 7, 23, 39, 55]);
    assert!(asked(known(0.45, 0.55)).iter().all(|prefix| (28..35).contains(prefix)));
    assert!(Belief::new([1.0; 4], Channel::default()).questions(3, |_| false).is_empty());
}

#[test]
fn the_last_possible_place_cannot_be_ruled_out() {
    let mut belief = Belief::new([1.0, 3.0, 0.0], Channel::default());
    belief.rule_out(1);
    belief.rule_out(0);
    assert_eq!(belief.likeliest(), (0, 1.0));
}

#[test]
fn a_run_of_no_has_the_chance_of_its_answers_in_turn() {
    let expected = likelihood([(true, false); 9].into_iter(), Channel::default());
    assert!((Channel::default().chance_of_only_no(true, 9) - expected).abs() < 1e-12);
}
