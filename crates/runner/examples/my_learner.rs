//! `boolearn` with one more query learner, which configs can name as `learner = "bisect"`.

use runner::boolearn_core::learner::query::Outcome;
use runner::boolearn_core::oracle::{Answer, Oracle};
use runner::boolearn_core::rand::seq::SliceRandom;
use runner::boolearn_core::{Stream, boolean::Point, monotone::MonotoneDnf};
use runner::{Learners, QueryLearner};

/// Finds each variable of a term by binary search, and takes "I don't know" for "no".
fn bisect(oracle: &mut dyn Oracle, stream: &mut Stream) -> Outcome {
    let n = oracle.variables();
    Outcome::of(MonotoneDnf::empty(n), |h| {
        while let Some(v) = oracle.equivalence(h)? {
            let (mut term, mut rest) = (Vec::new(), Vec::from_iter(v.ones()));
            rest.shuffle(stream);
            // Together, `term` and `rest` are always known to be positive.
            while !rest.is_empty() {
                let mut too_short = 0;
                while too_short < rest.len() {
                    let half = (too_short + rest.len()) / 2;
                    let ones = term.iter().chain(&rest[..half]).copied();
                    match oracle.membership(&Point::with_ones(n, ones))? {
                        Answer::Yes => rest.truncate(half),
                        Answer::No | Answer::Unknown => too_short = half + 1,
                    }
                }
                term.extend(rest.pop());
            }
            h.insert(Point::with_ones(n, term))?;
        }
        Ok(())
    })
}

fn learners() -> Learners {
    let learner = QueryLearner::new(bisect).made_for(["incomplete", "false-no"]);
    Learners::default().with_query_learner("bisect", learner)
}

fn main() -> std::process::ExitCode {
    runner::run(std::env::args_os(), &learners())
}

#[test]
fn it_conforms() {
    learners().check_query_learner("bisect", "incomplete").unwrap();
    learners().check_query_learner("bisect", "false-no").unwrap();
}
