//! The crate `avgcase`.

use std::fmt::{Debug, Display};
use std::hash::Hash;

use avgcase::queries::{self, Descent};
use avgcase::{Average, ClosedForm, Curve, Error, Expansion, Method, Model, Prediction, Problem};
use boolearn_core::boolean::{ClauseSpace, Literal};
use boolearn_core::examples::{Class, Independent, Source, SourceError};
use boolearn_core::{Probability, Stream};
use dashu_int::UBig;
use dashu_ratio::RBig;

fn signatures_and_traits<'a>() {
    has_type! {
        avgcase::pac_error: fn(&ClauseSpace, f64, u64) -> Option<f64>;
        avgcase::pac_examples: fn(&ClauseSpace, f64, f64) -> Option<u64>;
        avgcase::probability: fn(&Independent) -> Result<RBig, Error>;
        avgcase::set_probability: fn(&[Literal], &Independent) -> RBig;
        queries::depth_threshold: fn(&Probability) -> Option<f64>;
        queries::information_bound: fn(usize, usize, usize, &Probability) -> Option<f64>;
        queries::least_depth: fn(&Probability) -> Option<usize>;
        queries::queries_order: fn(usize, usize, usize) -> f64;
        queries::reduce_calls_bound: fn(usize) -> f64;
        queries::tail_bound: fn(f64) -> f64;
        queries::tail_calls: fn(usize, f64) -> f64;
        Descent::failure: fn(&Descent) -> f64;
        Descent::lemma3_bound: fn(&Descent) -> f64;
        Descent::queries_bound: fn(&Descent, usize) -> f64;
        ClosedForm::values: fn(&ClosedForm, &[u64]) -> Vec<f64>;
        ClosedForm::len: fn(&ClosedForm) -> usize;
        ClosedForm::is_empty: fn(&ClosedForm) -> bool;
        ClosedForm::at: fn(&ClosedForm, u64) -> f64;
        Expansion::new: fn(&'a Independent, bool) -> Expansion<'a>;
        Expansion::is_symbolic: fn(&Expansion<'a>) -> bool;
        Expansion::count: fn(&Expansion<'a>) -> UBig;
        Problem::new: fn(Source, usize, bool, Class, Class) -> Result<Problem, Error>;
        Problem::space: fn(&Problem) -> &ClauseSpace;
        Problem::target_in_class: fn(&Problem) -> bool;
        Problem::method: fn(&Problem, &Model, &[u64]) -> Result<Method, Error>;
        Problem::errors: fn(&Problem, &Model, &[u64], &mut Stream) -> Result<Curve, Error>;
        Problem::examples_needed: fn(&Problem, &Model, &[f64], &mut Stream)
            -> Result<(Method, Vec<Option<u64>>), Error>;
        Problem::closed_form: fn(&Problem, &Model) -> Result<Option<ClosedForm>, Error>;
        Problem::sums: fn(&Problem, u64) -> Result<Vec<f64>, Error>;
    }
    implements! {
        Average<fn(u64) -> Result<Problem, Error>>: [Sized];
        Error: [Clone + std::error::Error + From<SourceError> + Eq];
        Method: [Debug + Display + Hash + Ord + Copy];
        Model: [Clone + Debug + Default + Hash + Eq];
        Descent: [Debug + PartialEq + Copy];
        ClosedForm: [Clone + Debug];
        Curve: [Clone + Debug + PartialEq];
        Expansion<'a>: [Clone + Debug];
        Prediction: [Debug + PartialEq + Copy];
        Problem: [Clone + Debug];
    }
}

fn average<F: Fn(u64) -> Result<Problem, Error> + Sync>() {
    has_type! {
        Average::new: fn(u64, F) -> Average<F>;
        Average::targets_in_class: fn(&Average<F>) -> Result<bool, Error>;
        Average::method: fn(&Average<F>, &Model, &[u64]) -> Result<Method, Error>;
        Average::errors: fn(&Average<F>, &Model, &[u64], &mut Stream) -> Result<Curve, Error>;
        Average::examples_needed: fn(&Average<F>, &Model, &[f64], &mut Stream)
            -> Result<(Method, Vec<Option<u64>>), Error>;
    }
}

fn terms(form: &ClosedForm) -> impl ExactSizeIterator<Item = (RBig, RBig)> + Send + Sync {
    form.terms()
}

fn sets<'a>(expansion: &'a Expansion) -> Box<dyn Iterator<Item = Vec<Literal>> + 'a> {
    expansion.sets()
}

fn fields(point: Prediction, size: usize) {
    let _: (f64, Option<(f64, f64)>, (f64, f64)) = (point.value, point.interval, point.sure);
    let _ = Curve { method: Method::Exact, points: vec![point] };
    let _ = Descent { p: 0.5_f64, depth: size, surplus: size };
}

fn variants(method: Method, model: Model, source: SourceError) {
    let (Method::HirschbergPazzani | Method::Exact | Method::Estimate) = method;
    match model {
        Model::HirschbergPazzani { threshold } => drop::<Option<Probability>>(threshold),
        Model::Auto | Model::Exact | Model::Estimate => {}
    }
    let _ = [
        Error::Source(source),
        Error::NoClauses,
        Error::OutOfReach { method, reason: String::new(), instead: Some(method) },
        Error::TooManyDigits,
    ];
}
