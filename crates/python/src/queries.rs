//! A learner from queries that is written in Python.
//!
//! The trial's thread keeps the real oracle, and answers what Python's [`Oracle`] sends it.

use std::sync::mpsc::{self, Receiver, Sender};
use std::sync::{Arc, Mutex};

use pyo3::exceptions::PyBaseException;
use pyo3::prelude::*;
use pyo3::types::{PyBool, PyFrozenSet};
use runner::boolearn_core::Stream;
use runner::boolearn_core::boolean::Point;
use runner::boolearn_core::learner::query::Outcome;
use runner::boolearn_core::monotone::MonotoneDnf;
use runner::boolearn_core::oracle::{self, Answer, Stop};
use runner::boolearn_core::rand::RngExt;
use runner::{Learners, QueryLearner};

use crate::error::{Error, fail_trial};
use crate::work::{Caller, Function, Work, closed, lock};

pyo3::create_exception!(
    boolearn._native,
    OutOfBudget,
    PyBaseException,
    "Ends a learner whose budget is spent. `except Exception` lets it pass."
);

/// The most terms that a trial's hypotheses may list again. The budget sees only distinct ones, so
/// a learner that keeps adding the same term would take time by the square of its queries.
const MAX_REPEATS: usize = 1_000_000;

/// What the learner sends.
enum Message {
    Membership(Point),
    Equivalence(Vec<Point>),
    /// It has returned these terms, or none if it let [`OutOfBudget`] pass.
    End(PyResult<Option<Vec<Point>>>),
}

/// The answer to a query of either kind. The other half is `None`.
type Reply = Result<(Option<bool>, Option<Point>), Stop>;

/// All that a learner from queries sees of the target. A vector or term is a set of variables.
#[pyclass(frozen, module = "boolearn")]
pub struct Oracle {
    /// The number of variables. They are numbered from 0.
    #[pyo3(get)]
    variables: usize,
    messages: Sender<Message>,
    replies: Mutex<Receiver<Reply>>,
}

impl Oracle {
    fn ask(&self, py: Python, query: Message) -> PyResult<(Option<bool>, Option<Point>)> {
        let reply = py.detach(|| {
            let replies = lock(&self.replies);
            self.messages.send(query).ok().and_then(|()| replies.recv().ok())
        });
        let reply = reply.ok_or_else(|| Error::new_err("this oracle's trial is over"))?;
        reply.map_err(|stop| OutOfBudget::new_err(stop.to_string()))
    }
}

#[pymethods]
impl Oracle {
    /// Whether the teacher says that `vector` is positive, or None for "I don't know".
    fn membership(&self, vector: &Bound<PyAny>) -> PyResult<Option<bool>> {
        let query = Message::Membership(point(vector, "a vector", self.variables)?);
        Ok(self.ask(vector.py(), query)?.0)
    }

    /// A vector on which the monotone DNF of `terms` is wrong, or None if it is accepted.
    fn equivalence<'py>(
        &self,
        terms: &Bound<'py, PyAny>,
    ) -> PyResult<Option<Bound<'py, PyFrozenSet>>> {
        let query = Message::Equivalence(points(terms, "`equivalence` takes", self.variables)?);
        let counterexample = self.ask(terms.py(), query)?.1;
        counterexample.map(|vector| PyFrozenSet::new(terms.py(), vector.ones())).transpose()
    }
}

/// The learner for which `function` takes an [`Oracle`] and a seed, and returns its terms.
pub fn learner(function: Py<PyAny>, caller: &Caller) -> QueryLearner {
    let (function, caller) = (Arc::new(function), caller.clone());
    QueryLearner::new(move |oracle, stream| learn(&function, &caller, oracle, stream))
}

fn learn(
    function: &Function,
    caller: &Caller,
    oracle: &mut dyn oracle::Oracle,
    stream: &mut Stream,
) -> Outcome {
    let ((messages, inbox), (outbox, replies)) = (mpsc::channel(), mpsc::channel());
    let variables = oracle.variables();
    let proxy = Oracle { variables, messages: messages.clone(), replies: Mutex::new(replies) };
    caller.send(function, (proxy, stream.random::<u64>()), move |returned| {
        let terms = returned.and_then(|terms| points(&terms, "it must return", variables));
        let is_stop = |error: &PyErr| Python::attach(|py| error.is_instance_of::<OutOfBudget>(py));
        let terms = if terms.as_ref().is_err_and(is_stop) { Ok(None) } else { terms.map(Some) };
        let _ = messages.send(Message::End(terms));
    });
    Outcome::of(MonotoneDnf::empty(variables), |hypothesis| {
        let (mut budget, mut repeats) = (Ok(()), 0);
        let mut replace = |hypothesis: &mut MonotoneDnf, terms: Vec<Point>| {
            let listed = terms.len();
            *hypothesis = MonotoneDnf::empty(variables);
            terms.into_iter().try_for_each(|term| hypothesis.insert(term))?;
            repeats += listed - hypothesis.len();
            if repeats > MAX_REPEATS { Err(Stop::OutOfRoom) } else { Ok(()) }
        };
        loop {
            let reply = match inbox.recv().unwrap_or_else(|_| Message::End(Err(closed()))) {
                Message::Membership(vector) => oracle.membership(&vector).map(|answer| {
                    ((answer != Answer::Unknown).then_some(answer == Answer::Yes), None)
                }),
                Message::Equivalence(terms) => replace(hypothesis, terms)
                    .and_then(|()| Ok((None, oracle.equivalence(hypothesis)?))),
                Message::End(Ok(Some(terms))) => return replace(hypothesis, terms).and(budget),
                Message::End(Ok(None)) => return budget,
                Message::End(Err(exception)) => fail_trial(exception),
            };
            budget = budget.and(reply.as_ref().map(drop).map_err(|stop| *stop));
            let _ = outbox.send(reply);
        }
    })
}

/// Each of `terms`. `demand` starts the sentence that refuses anything else.
fn points(terms: &Bound<PyAny>, demand: &str, variables: usize) -> PyResult<Vec<Point>> {
    let refusal = |_| Error::new_err(format!("{demand} a list of terms, not {}", shown(terms)));
    let terms = terms.try_iter().map_err(refusal)?.take(MonotoneDnf::capacity(variables) + 1);
    terms.map(|term| point(&term?, "a term", variables)).collect()
}

/// Refusing truth values and repeats keeps a list of bits from being misread as a set.
fn point(set: &Bound<PyAny>, what: &str, variables: usize) -> PyResult<Point> {
    let refusal = |fault: String| {
        Error::new_err(format!(
            "{what} is a set of variables from 0 to {}, {fault}",
            variables.saturating_sub(1)
        ))
    };
    let mut point = Point::with_ones(variables, []);
    for member in set.try_iter().map_err(|_| refusal(format!("not {}", shown(set))))? {
        let member = member?;
        match member.extract::<usize>() {
            Ok(variable) if point.get(variable) => {
                return Err(refusal(format!("but this one has {variable} twice")));
            }
            Ok(variable) if variable < variables && !member.is_instance_of::<PyBool>() => {
                point.set(variable, true);
            }
            _ => return Err(refusal(format!("but this one has {}", shown(&member)))),
        }
    }
    Ok(point)
}

fn shown(value: &Bound<PyAny>) -> String {
    format!("{value:?}").chars().take(60).collect()
}

#[pyfunction]
pub fn check_query_learner(name: String, function: Py<PyAny>, teacher: String) -> PyResult<Work> {
    Work::start(move |caller| {
        let learners = Learners::default().with_query_learner(&name, learner(function, &caller));
        Ok(learners.check_query_learner(&name, &teacher)?)
    })
}
