//! The library, as a user's program calls it.

use std::ops::ControlFlow;
use std::process::ExitCode;

use runner::boolearn_core::Stream;
use runner::boolearn_core::boolean::{ClauseSpace, Point};
use runner::boolearn_core::examples::Examples;
use runner::boolearn_core::learner::example::{ExampleLearner, Hypothesis, Theory};
use runner::{Config, Error, Learners, Options, Results, Verdict, run_config};

use crate::support::{Sandbox, column};

const CURVE: &str = "kind = 'curve'\ntarget = 'a & b'\nk = 2\n[sweep]\nm = [3, 4]\nn = [0, 2, 9]\n";

fn config(changes: &[&str]) -> Config {
    changes
        .iter()
        .try_fold(Config::parse("c", CURVE).unwrap(), |config, it| config.set(it))
        .unwrap()
}

/// Rejects everything, but may claim otherwise, or fail with a given number of features.
#[derive(Default)]
struct Naysayer {
    claims: Option<Theory>,
    panics_at: usize,
}

impl ExampleLearner for Naysayer {
    fn learn(&self, space: &ClauseSpace, _: &Examples, _: &mut Stream) -> Box<dyn Hypothesis> {
        assert!(space.features != self.panics_at, "too many features");
        Box::new(|_: &Point| false)
    }

    fn theory(&self) -> Option<Theory> {
        self.claims
    }
}

fn with(learner: Naysayer) -> Learners {
    Learners::default().with_example_learner("no", learner)
}

#[test]
fn it_gives_the_files_of_the_command_line_from_any_thread() {
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", CURVE).succeeds(&["c.toml", "--keep-trials"]);
    let (config, learners) = (&config(&[]), &Learners::default());
    std::thread::scope(|scope| {
        for (threads, out) in [(1, sandbox.path("one")), (3, sandbox.path("three"))] {
            let options = move || Options::default().threads(threads).keep_trials(true);
            scope
                .spawn(move || run_config(config, learners, options()).unwrap().save(out).unwrap());
        }
    });
    assert_eq!(sandbox.files("one/c"), sandbox.files("results/c"));
    assert_eq!(sandbox.files("three/c"), sandbox.files("results/c"));
    Results::load(sandbox.path("results/c")).unwrap().save(sandbox.path("copy")).unwrap();
    assert_eq!(sandbox.files("copy/c"), sandbox.files("results/c"));
}

#[test]
fn a_users_learner_needs_no_k_and_is_tested_on_all_examples() {
    let config = config(&["learner=no", "k=", "test_examples=exact"]);
    let results = run_config(&config, &with(Naysayer::default()), Options::default()).unwrap();
    assert_eq!(column(&results, "observed"), [0.25; 6]);
    assert!(
        column(&results, "predicted").iter().chain(&column(&results, "k")).all(|it| it.is_nan())
    );
    assert_eq!(results.check().verdict, Verdict::NothingToCompare);
}

#[test]
fn a_learner_that_is_not_what_it_claims_fails_the_check_with_status_1() {
    let learners = with(Naysayer { claims: Some(Theory::KCnf), ..Naysayer::default() });
    let sandbox = Sandbox::new();
    sandbox.write("c.toml", CURVE);
    let [config, out] = ["c.toml", "out"].map(|name| sandbox.path(name).display().to_string());
    let status = |learner| {
        let flags = ["--check", "--quiet", "--out", &out, "--set", "trials=500", "--set", learner];
        runner::run([&["boolearn", &config][..], &flags].concat(), &learners)
    };
    assert_eq!(status("learner=k-cnf"), ExitCode::SUCCESS);
    assert_eq!(status("learner=no"), ExitCode::from(1));
}

#[test]
fn a_panic_stops_an_endless_run_and_is_placed() {
    let learners = with(Naysayer { panics_at: 4, ..Naysayer::default() });
    let config = config(&["learner=no", "trials=1e12"]);
    let error = run_config(&config, &learners, Options::default().threads(1)).unwrap_err();
    assert_eq!(
        error.to_string(),
        "the learner `no` failed in trial 0 of the cell with m = 4: it panicked: too many features"
    );
}

#[test]
fn progress_rises_to_1_and_can_cancel() {
    let mut fractions = Vec::new();
    let options = Options::default().progress(|fraction| {
        fractions.push(fraction);
        ControlFlow::Continue(())
    });
    run_config(&config(&[]), &Learners::default(), options).unwrap();
    assert!(fractions.is_sorted() && fractions.last() == Some(&1.0), "{fractions:?}");

    let once_begun =
        |fraction| if fraction > 0.0 { ControlFlow::Break(()) } else { ControlFlow::Continue(()) };
    let endless = run_config(
        &config(&["trials=1e12"]),
        &Learners::default(),
        Options::default().progress(once_begun),
    );
    assert!(matches!(endless, Err(Error::Cancelled)));
}
