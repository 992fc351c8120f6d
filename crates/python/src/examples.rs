//! A learner from examples that is written in Python.

use runner::boolearn_core::Stream;
use runner::boolearn_core::boolean::{ClauseSpace, Literal};
use runner::boolearn_core::examples::{Examples, TestSet};
use runner::boolearn_core::learner::example::{ExampleLearner, Hypothesis};
use runner::boolearn_core::rand::RngExt;

use crate::error::fail_trial;
use crate::work::{Caller, Function};

/// The most fits in one call, all of whose answers are in memory at once.
const FITS_PER_CALL: usize = 64;

/// `function` is a `Curve` of `boolearn/_examples.py`.
#[derive(Clone)]
pub struct Learner {
    pub function: Function,
    pub caller: Caller,
}

impl Learner {
    /// The `tests` that it accepts after each of `ns` examples.
    fn accepted(
        &self,
        training: &Examples,
        ns: &[usize],
        tests: &Examples,
        seed: u64,
    ) -> impl Iterator<Item = Vec<u64>> + use<> {
        let arguments =
            (packed(training), bytes(training.labels()), ns.to_vec(), packed(tests), seed);
        let answers: Vec<Vec<u8>> =
            self.caller.call(&self.function, arguments).unwrap_or_else(|error| fail_trial(error));
        answers.into_iter().map(|bytes| Vec::from_iter(bytes.chunks(8).map(word)))
    }
}

impl ExampleLearner for Learner {
    fn learn(
        &self,
        _: &ClauseSpace,
        examples: &Examples,
        stream: &mut Stream,
    ) -> Box<dyn Hypothesis> {
        Box::new(Lazy { learner: self.clone(), training: examples.clone(), seed: stream.random() })
    }

    /// Converts the examples once for many fits.
    fn curve(
        &self,
        _: &ClauseSpace,
        training: &Examples,
        ns: &[usize],
        tests: &TestSet,
        stream: &Stream,
    ) -> Vec<f64> {
        let seed = stream.clone().random();
        let accepted = |ns| self.accepted(training, ns, tests.examples(), seed);
        ns.chunks(FITS_PER_CALL).flat_map(accepted).map(|words| tests.mistakes(&words)).collect()
    }
}

/// A hypothesis that is learned when it is asked, so that no model has to leave Python.
struct Lazy {
    learner: Learner,
    training: Examples,
    seed: u64,
}

impl Hypothesis for Lazy {
    fn accepted(&self, examples: &Examples) -> Vec<u64> {
        let ns = [self.training.len()];
        self.learner.accepted(&self.training, &ns, examples, self.seed).flatten().collect()
    }
}

/// The numbers of examples and of features, and each feature's bits.
fn packed(examples: &Examples) -> (usize, usize, Vec<u8>) {
    let column = |feature| examples.falsifying(!Literal::plain(feature));
    (examples.len(), examples.features(), bytes((0..examples.features()).flat_map(column)))
}

fn bytes<'a>(words: impl IntoIterator<Item = &'a u64>) -> Vec<u8> {
    Vec::from_iter(words.into_iter().map(|word| word.to_le_bytes())).into_flattened()
}

fn word(bytes: &[u8]) -> u64 {
    bytes.iter().rev().fold(0, |word, &byte| word << 8 | u64::from(byte))
}
