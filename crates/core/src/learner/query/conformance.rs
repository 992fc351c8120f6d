//! One test for every learner, yours included.
//!
//! ```
//! use boolearn_core::learner::query::{conformance, learn_mdnf};
//! use boolearn_core::oracle::Fault;
//! conformance::check(Fault::Incomplete, |oracle, depth, _| learn_mdnf(oracle, depth))?;
//! # Ok::<(), conformance::Failure>(())
//! ```

use dashu_ratio::RBig;
use rand::SeedableRng;

use super::Outcome;
use crate::boolean::Point;
use crate::monotone::MonotoneDnf;
use crate::oracle::{Budget, Exact, Fault, Oracle, Pair, Policy, Teacher};
use crate::{Probability, Stream};

const VARIABLES: usize = 4;

/// Far more than a cube of 16 vectors can need.
const MAX_QUERIES: u64 = 100_000;

/// Each chance of heads, in tenths, with the depth that the learner is told.
const SETTINGS: [(u8, usize); 6] = [(0, 1), (3, 1), (5, 1), (7, 2), (9, 4), (10, 1)];

/// A case in which a learner did not end with the target.
#[derive(Clone, Debug, thiserror::Error)]
#[error("with target {target}, p = {p} and the policy {policy:?}, the learner {what}")]
pub struct Failure {
    target: String,
    p: Probability,
    policy: Policy,
    what: String,
}

/// Checks that `learner` identifies all 168 monotone functions of 4 variables from a teacher with
/// `fault`, under every policy and at six values of p from 0 to 1.
///
/// The learner gets an oracle, a depth and a random stream. Its hypothesis is compared with the
/// target on every vector.
pub fn check(
    fault: Fault,
    learner: impl Fn(&mut dyn Oracle, usize, &mut Stream) -> Outcome,
) -> Result<(), Failure> {
    let mut seeds = Stream::seed_from_u64(0);
    let mut stream = || Stream::from_rng(&mut seeds);
    for target in monotone_functions() {
        for (tenths, depth) in SETTINGS {
            let p = RBig::from_parts(tenths.into(), 10u8.into());
            let p = Probability::new(p).expect("at most ten tenths");
            for policy in Policy::ALL {
                let teacher = Teacher::new(&target, fault, &p, &mut stream());
                let oracle = Pair(teacher, Exact::new(&target, policy, stream()));
                let outcome = learner(&mut Budget::new(oracle, MAX_QUERIES), depth, &mut stream());
                let is_right = |v: Point| outcome.hypothesis.accepts(&v) == target.accepts(&v);
                let what = match outcome.stop {
                    Some(stop) => format!("stopped because {stop}"),
                    None if Point::cube(VARIABLES).all(is_right) => continue,
                    None => format!("ended with {}", outcome.hypothesis),
                };
                return Err(Failure { target: target.to_string(), p, policy, what });
            }
        }
    }
    Ok(())
}

/// Every monotone function of 4 variables, the two constants included, as a minimised DNF.
pub fn monotone_functions() -> Vec<MonotoneDnf> {
    let mut functions = vec![MonotoneDnf::empty(VARIABLES)];
    // The cube lists a vector after all those below it, so a rejected one extends an antichain.
    for vector in Point::cube(VARIABLES) {
        let rejecting = functions.iter().filter(|function| !function.accepts(&vector));
        let mut extended: Vec<MonotoneDnf> = rejecting.cloned().collect();
        for function in &mut extended {
            function.insert(vector.clone()).expect("16 terms are within the capacity");
        }
        functions.append(&mut extended);
    }
    functions
}
