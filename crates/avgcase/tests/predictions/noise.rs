//! Predictions under noise: reference values, the best n, and what each method reaches.

use avgcase::{Average, Error, Method, Model, NearestNeighbour, Predictor, Problem};
use boolearn_core::examples::Class;

use crate::support::{PAPER, assert_close, needed, noise, noisy, source, stream, values};

/// `noise.csv` was computed apart from this crate, in exact rationals.
#[test]
fn errors_match_the_reference_values() {
    let class = |name: &str| match name {
        "positive" => Class::Positive,
        "negative" => Class::Negative,
        _ => Class::All,
    };
    for line in include_str!("noise.csv").lines().skip(1) {
        let cells: [&str; 12] = Vec::from_iter(line.split(',')).try_into().unwrap();
        let [learner, target, m, k, p, negations, train, test, label, attribute, n, error] = cells;
        let (source, noise) = (source(target, m.parse().unwrap(), p), noise(label, attribute));
        let (train, test) = (class(train), class(test));
        let predictor: Box<dyn Predictor> = if learner == "k-cnf" {
            let (k, negations) = (k.parse().unwrap(), negations == "true");
            Box::new(Problem::with_noise(source, k, negations, train, test, &noise).unwrap())
        } else {
            Box::new(NearestNeighbour::new(source, train, test, &noise).unwrap())
        };
        let found = values(&*predictor, &Model::Exact, &[n.parse().unwrap()]);
        assert_close(&found, &[error.parse().unwrap()]);
    }
}

#[test]
fn the_best_n_is_the_lowest_point_and_a_lower_error_is_never_met() {
    // The best n is past the first grid.
    let problem = noisy(source("x1 & x2", 5, "0.1 0.1 0.5 0.5 0.5"), 2, "0.000001", "0");
    let curve = values(&problem, &Model::Exact, &Vec::from_iter(0..8000));
    let least = curve.iter().copied().fold(1.0, f64::min);
    let (n, best) = problem.best(&Model::Auto, &mut stream(1)).unwrap().unwrap();
    assert!(n > 1024);
    assert_eq!([best.value, curve[n as usize]], [least; 2]);
    assert_eq!(needed(&problem, &Model::Auto, &[least, least * 0.999_999]), [Some(n), None]);

    let mean = Average::of(3, |_| Ok(Box::new(problem.clone())));
    assert_eq!(mean.best(&Model::Auto, &mut stream(1)).unwrap().unwrap().0, n);
}

#[test]
fn an_error_that_only_falls_has_no_best_n() {
    let (source, noise) = (source("x1 & x2", 4, "0.5"), noise("0.1", "0"));
    let on_positives =
        Problem::with_noise(source.clone(), 2, false, Class::All, Class::Positive, &noise);
    for problem in [noisy(source, 2, "0", "0"), on_positives.unwrap()] {
        assert_eq!(problem.best(&Model::Auto, &mut stream(1)), Ok(None));
    }
}

#[test]
fn the_papers_method_says_that_it_cannot_serve() {
    let refusal = noisy(source("x1 & x2", 4, "0.5"), 2, "0.1", "0").method(&PAPER, &[1]);
    assert!(matches!(refusal, Err(Error::OutOfReach { instead: Some(Method::Exact), .. })));
}
