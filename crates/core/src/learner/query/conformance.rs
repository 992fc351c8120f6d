//! One test for every learner and one for every teacher, yours included.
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
use crate::oracle::{
    Answer, Budget, Exact, Fault, Membership, Oracle, Pair, Policy, Stop, Teacher,
};
use crate::{Probability, Stream};

const VARIABLES: usize = 4;

/// Far more than a cube of 16 vectors can need.
const MAX_QUERIES: u64 = 100_000;

/// Each chance of heads, in tenths, with the depth that the learner is told.
const SETTINGS: [(u8, usize); 6] = [(0, 1), (3, 1), (5, 1), (7, 2), (9, 4), (10, 1)];

/// A case in which a learner did not end with the target, or a teacher broke its contract.
#[derive(Clone, Debug, thiserror::Error)]
#[error("with target {target}, p = {p}{what}")]
pub struct Failure {
    target: String,
    p: Probability,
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
    check_under(|target, p, coins| Box::new(Teacher::new(target, fault, p, coins)), learner)
}

/// [`check`] under any teacher, which is made from the target, p and a random stream.
pub fn check_under(
    teacher: impl for<'a> Fn(&'a MonotoneDnf, &Probability, &mut Stream) -> Box<dyn Membership + 'a>,
    learner: impl Fn(&mut dyn Oracle, usize, &mut Stream) -> Outcome,
) -> Result<(), Failure> {
    let mut seeds = Stream::seed_from_u64(0);
    let mut stream = || Stream::from_rng(&mut seeds);
    in_every_case(|target, p, depth| {
        Policy::ALL.into_iter().try_for_each(|policy| {
            let oracle =
                Pair(teacher(target, p, &mut stream()), Exact::new(target, policy, stream()));
            let outcome = learner(&mut Budget::new(oracle, MAX_QUERIES), depth, &mut stream());
            let is_right = |v: Point| outcome.hypothesis.accepts(&v) == target.accepts(&v);
            let what = match outcome.stop {
                Some(stop) => format!("stopped because {stop}"),
                None if Point::cube(VARIABLES).all(is_right) => return Ok(()),
                None => format!("ended with {}", outcome.hypothesis),
            };
            Err(format!(" and the policy {policy:?}, the learner {what}"))
        })
    })
}

/// Checks what learners and experiments rely on in a teacher, for the same targets and p:
///
/// - It has the target's number of variables, and answers on every vector.
/// - Asking again gives the same answer.
/// - Its answers depend on nothing but the target, p, the stream and what it was asked.
/// - At p = 0 it tells the truth.
pub fn check_teacher(
    teacher: impl for<'a> Fn(&'a MonotoneDnf, &Probability, &mut Stream) -> Box<dyn Membership + 'a>,
) -> Result<(), Failure> {
    let mut seeds = Stream::seed_from_u64(0);
    in_every_case(|target, p, _| {
        let coins = Stream::from_rng(&mut seeds);
        let [mut one, mut twin] = [coins.clone(), coins].map(|mut it| teacher(target, p, &mut it));
        let truth =
            Vec::from_iter(Point::cube(VARIABLES).map(|v| Answer::from(target.accepts(&v))));
        let what = match answers(&mut one) {
            _ if one.variables() != VARIABLES => "has another number of variables",
            Err(_) => "stops instead of answering",
            first if first != answers(&mut one) => "changes an answer when it is asked again",
            first if first != answers(&mut twin) => "gives other answers with the same stream",
            first if p.is_zero() && first != Ok(truth) => "does not always tell the truth",
            Ok(_) => return Ok(()),
        };
        Err(format!(", the teacher {what}"))
    })
}

fn answers(teacher: &mut dyn Membership) -> Result<Vec<Answer>, Stop> {
    Point::cube(VARIABLES).map(|vector| teacher.membership(&vector)).collect()
}

/// Runs `test` with each target, p and depth, until it says what went wrong.
fn in_every_case(
    mut test: impl FnMut(&MonotoneDnf, &Probability, usize) -> Result<(), String>,
) -> Result<(), Failure> {
    for target in monotone_functions() {
        for (tenths, depth) in SETTINGS {
            let p = RBig::from_parts(tenths.into(), 10u8.into());
            let p = Probability::new(p).expect("at most ten tenths");
            test(&target, &p, depth).map_err(|what| Failure {
                target: target.to_string(),
                p,
                what,
            })?;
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
