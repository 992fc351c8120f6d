//! `boolearn` with one more learner, which configs can name as `learner = "shuffled"`.

use rand::seq::SliceRandom;
use runner::boolearn_core::Stream;
use runner::boolearn_core::learner::query::Outcome;
use runner::boolearn_core::monotone::{MonotoneDnf, proper_descendants};
use runner::boolearn_core::oracle::{Answer, Oracle};

/// Learn-mDNF at depth 1, with the children of a vector in random order.
fn shuffled(oracle: &mut dyn Oracle, _depth: usize, stream: &mut Stream) -> Outcome {
    Outcome::of(MonotoneDnf::empty(oracle.variables()), |h| {
        while let Some(mut v) = oracle.equivalence(h)? {
            if h.accepts(&v) {
                h.remove_terms_below(&v);
                continue;
            }
            'descend: loop {
                let mut children: Vec<_> = proper_descendants(&v, 1).collect();
                children.shuffle(stream);
                for child in children {
                    match oracle.membership(&child)? {
                        Answer::Yes => {
                            v = child;
                            continue 'descend;
                        }
                        Answer::Unknown => h.insert(child)?,
                        Answer::No => {}
                    }
                }
                break;
            }
            h.insert(v)?;
        }
        Ok(())
    })
}

fn main() -> std::process::ExitCode {
    runner::run(std::env::args_os(), &runner::Learners::default().with("shuffled", shuffled))
}

#[test]
fn it_conforms() {
    use runner::boolearn_core::{learner::query::conformance, oracle::Fault};
    conformance::check(Fault::Incomplete, shuffled).unwrap();
}
