use boolearn_core::Probability;
use dashu_ratio::RBig;

use super::*;

fn probability(text: &str) -> Probability {
    text.parse().unwrap()
}

#[test]
fn the_least_depth_is_that_of_exact_arithmetic_and_of_f() {
    for thousandths in 0..990 {
        let p = probability(&format!("{thousandths}/1000"));
        let is_enough =
            |d: &usize| p.exact().pow((2 << d) - 2) * RBig::from(2) <= *p.complement().exact();
        let depth = least_depth(&p);
        assert_eq!(depth, (1..).find(is_enough), "{p}");
        assert_eq!(depth, Some(depth_threshold(&p).map_or(1, |f| f.ceil() as usize)), "{p}");
    }
    for (p, depth) in [("0.72", 2), ("0.73", 3), ("0.9", 4), ("0.95", 6), ("1e-300", 1)] {
        assert_eq!(least_depth(&probability(p)), Some(depth));
    }
    assert_eq!(least_depth(&probability("1")), None);
    let nearly_one = probability("1e-50").complement();
    assert_eq!(least_depth(&nearly_one), depth_threshold(&nearly_one).map(|f| f.ceil() as usize));
}

#[test]
fn the_least_depth_changes_between_neighbours_that_floats_cannot_tell_apart() {
    let (mut low, mut high) = (probability("0.72"), probability("0.73"));
    for _ in 0..150 {
        let middle = Probability::new((low.exact() + high.exact()) / RBig::from(2)).unwrap();
        let is_enough = middle.exact().pow(6) * RBig::from(2) <= *middle.complement().exact();
        *(if is_enough { &mut low } else { &mut high }) = middle;
    }
    assert_eq!((least_depth(&low), least_depth(&high)), (Some(2), Some(3)));
}

#[test]
fn the_exact_curve_matches_the_reference() {
    for (p, depth, surplus, failure) in [
        (0.25, 1, 10, 0.0819496586658884),
        (0.5, 1, 1, 0.0),
        (0.5, 1, 2, 0.25),
        (0.5, 1, 10, 0.421859403160502),
        (0.8, 1, 10, 0.973847072067587),
        (0.8, 2, 10, 0.289512952669403),
        (0.8, 3, 10, 0.0354077887497876),
        (0.9, 2, 8, 0.64738622055422),
        (0.95, 3, 8, 0.425891307911787),
    ] {
        assert!((Descent { p, depth, surplus }.failure() - failure).abs() < 1e-13);
    }
}

#[test]
fn the_exact_curve_matches_a_sum_over_all_coins() {
    // Vectors are masks of the 4 surplus variables. Bit v of `heads` is the coin of vector v.
    for depth in 1..=4 {
        let mut failure = 0.0;
        for heads in 0..1u32 << 15 {
            let mut v = 15u32;
            let answered = |v: u32| {
                let near = |y: &u32| y & !v == 0 && (v ^ y).count_ones() <= depth;
                (0..v).filter(near).filter(|y| heads >> y & 1 == 0).max_by_key(|y| y.count_ones())
            };
            while let Some(y) = answered(v) {
                v = y;
            }
            let silent = heads.count_ones() as i32;
            let chance = 0.7f64.powi(silent) * 0.3f64.powi(15 - silent);
            failure += if v.count_ones() > depth { chance } else { 0.0 };
        }
        let descent = Descent { p: 0.7, depth: depth as usize, surplus: 4 };
        assert!((descent.failure() - failure).abs() < 1e-12, "{descent:?}");
    }
}

#[test]
fn lemma_3_bounds_the_curve_and_is_tight_one_level_too_high() {
    for p in (0..=20).map(|twentieths| f64::from(twentieths) / 20.0) {
        for depth in [1, 2, 3, 6, 500] {
            for surplus in [0, 1, 2, 3, 4, 7, 30, 1200] {
                let descent = Descent { p, depth, surplus };
                let (failure, bound) = (descent.failure(), descent.lemma3_bound());
                assert!(failure <= bound * (1.0 + 1e-12), "{descent:?}");
                assert!(surplus != depth + 1 || failure >= bound * (1.0 - 1e-12), "{descent:?}");
                assert!(descent.queries_bound(3) >= 3.0, "{descent:?}");
            }
        }
    }
}

#[test]
fn the_information_bound_counts_the_targets() {
    let bits = |n, m, size, p| information_bound(n, m, size, &probability(p));
    // There are 10 pairs among 5 variables, and 120 ways to take 3 of them.
    assert!((bits(5, 3, 2, "0.75").unwrap() - 4.0 * 120f64.log2()).abs() < 1e-9);
    assert!(bits(5, 10, 2, "0").unwrap() < 1e-9);
    assert_eq!([bits(5, 11, 2, "0"), bits(5, 1, 6, "0"), bits(5, 3, 2, "1")], [None; 3]);
    // C(n, n/2) is 2ⁿ/√(πn/2), nearly.
    let expected = 50_000.0 - (std::f64::consts::PI * 25_000.0).sqrt().log2();
    assert!((bits(50_000, 1, 25_000, "0").unwrap() - expected).abs() < 1e-3);
}

#[test]
fn the_capacity_is_the_most_information_over_all_shares_of_positive_queries() {
    let rates = [0.0, 0.1, 0.35, 0.5, 0.9, 1.0];
    for (negative, positive) in rates.iter().flat_map(|&a| rates.map(|b| (a, b))) {
        // The chances of "yes", "no" and "I don't know".
        let rows = [negative, positive].map(|yes: f64| [0.8 * yes, 0.8 * (1.0 - yes), 0.2]);
        let information = |share: f64| -> f64 {
            let term = |(class, answer): (usize, usize)| {
                let joint = [1.0 - share, share][class] * rows[class][answer];
                let marginal = (1.0 - share) * rows[0][answer] + share * rows[1][answer];
                if joint > 0.0 { joint * (rows[class][answer] / marginal).log2() } else { 0.0 }
            };
            (0..6).map(|i| (i / 3, i % 3)).map(term).sum()
        };
        let most = (0..=1000).map(|i| information(f64::from(i) / 1000.0)).fold(0.0, f64::max);
        assert!((super::capacity(0.8, negative, positive) - most).abs() < 1e-6);
    }
}
