//! Adds a learner from examples, and races it against k-CNF under label noise.

use runner::boolearn_core::Stream;
use runner::boolearn_core::boolean::{ClauseSpace, Point};
use runner::boolearn_core::examples::Examples;
use runner::boolearn_core::learner::example::{ExampleLearner, Hypothesis};
use runner::{Config, Learners, Options, Value, run_config};

/// Naive Bayes, with one made-up example of each value in each class.
struct NaiveBayes;

impl ExampleLearner for NaiveBayes {
    fn learn(&self, _: &ClauseSpace, examples: &Examples, _: &mut Stream) -> Box<dyn Hypothesis> {
        let (mut sizes, mut counts) = ([2.0; 2], vec![[[1.0; 2]; 2]; examples.features()]);
        for (x, label) in examples.iter() {
            sizes[usize::from(label)] += 1.0;
            for (j, count) in counts.iter_mut().enumerate() {
                count[usize::from(x.get(j))][usize::from(label)] += 1.0;
            }
        }
        let prior: f64 = sizes[1] / sizes[0];
        Box::new(move |x: &Point| {
            let seen = counts.iter().enumerate().map(|(j, count)| count[usize::from(x.get(j))]);
            seen.fold(prior, |odds, [no, yes]| odds * yes / no / prior) > 1.0
        })
    }
}

const CONFIG: &str = "kind = 'curve'\ntarget = 'x1 & x2'\nm = 8\nk = 2\nlabel_noise = 0.1
    learner = 'naive-bayes'\nbaseline = 'k-cnf'\ntrain = 'all'\ntest = 'all'\nsweep.n = [30, 300]";

fn main() -> runner::Result<()> {
    let learners = Learners::default().with_example_learner("naive-bayes", NaiveBayes);
    let results = run_config(&Config::parse("race", CONFIG)?, &learners, Options::default())?;
    for name in ["n", "observed", "difference"] {
        let values = results.table().column(name).into_iter().flatten();
        println!("{name}: {:.3?}", Vec::from_iter(values.filter_map(Value::number)));
    }
    Ok(())
}

#[test]
fn it_conforms_and_runs() {
    runner::boolearn_core::learner::example::conformance::check(&NaiveBayes).unwrap();
    main().unwrap();
}
