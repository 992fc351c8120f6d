//! Formulas and probabilities.

use std::error::Error;
use std::fmt::{Debug, Display};
use std::hash::Hash;
use std::ops::{Not, Range};
use std::str::FromStr;

use boolearn_core::boolean::{
    Clause, ClauseSpace, Cnf, Diagram, DiagramTooLarge, Formula, Literal, MAX_FEATURES,
    NamedFormula, Names, Node, ParseError, ParseErrorKind, Point,
};
use boolearn_core::monotone::MonotoneDnf;
use boolearn_core::{Probability, ProbabilityError, Stream};
use dashu_int::UBig;
use dashu_ratio::RBig;

fn signatures_and_traits() {
    has_type! {
        MAX_FEATURES: usize;
        Formula::accepts: fn(&Formula, &Point) -> bool;
        Formula::dual: fn(&Formula) -> Formula;
        Formula::mentioned: fn(&Formula) -> Vec<usize>;
        Formula::features: fn(&Formula) -> usize;
        Clause::literals: fn(&Clause) -> &[Literal];
        Clause::accepts: fn(&Clause, &Point) -> bool;
        ClauseSpace::longest: fn(&ClauseSpace) -> usize;
        ClauseSpace::count: fn(&ClauseSpace) -> UBig;
        Cnf::accepts: fn(&Cnf, &Point) -> bool;
        Diagram::compile: fn(&Formula) -> Result<Diagram, DiagramTooLarge>;
        Diagram::root: fn(&Diagram) -> usize;
        Diagram::node: fn(&Diagram, usize) -> Option<Node>;
        Diagram::decisions: fn(&Diagram) -> &[Node];
        Diagram::order: fn(&Diagram) -> &[usize];
        Diagram::accepts: fn(&Diagram, &Point) -> bool;
        Diagram::dual: fn(&Diagram) -> Diagram;
        Literal::plain: fn(usize) -> Literal;
        Literal::accepts: fn(Literal, &Point) -> bool;
        NamedFormula::from_dimacs: fn(&str) -> Result<NamedFormula, ParseError>;
        NamedFormula::from_terms: fn(&str) -> Result<NamedFormula, ParseError>;
        Names::of: fn(&Names, usize) -> String;
        Names::spelling: fn(&Names, usize) -> String;
        Names::find: fn(&Names, &str) -> Option<usize>;
        Point::zeros: fn(usize) -> Point;
        Point::features: fn(&Point) -> usize;
        Point::get: fn(&Point, usize) -> bool;
        Point::set: fn(&mut Point, usize, bool);
        Point::complement: fn(&Point) -> Point;
        Point::count_ones: fn(&Point) -> usize;
        Point::is_below: fn(&Point, &Point) -> bool;
        Point::random: fn(usize, &mut Stream) -> Point;
        Probability::new: fn(RBig) -> Result<Probability, ProbabilityError>;
        Probability::half: fn() -> Probability;
        Probability::exact: fn(&Probability) -> &RBig;
        Probability::to_f64: fn(&Probability) -> f64;
        Probability::complement: fn(&Probability) -> Probability;
        Probability::is_zero: fn(&Probability) -> bool;
        Probability::is_one: fn(&Probability) -> bool;
    }
    implements! {
        Stream: [Clone + Debug + Eq + rand::Rng + rand::SeedableRng<Seed = [u8; 32]>];
        Formula: [Clone + Debug + Display + for<'b> From<&'b Clause> + for<'b> From<&'b Cnf> + for<'b> From<&'b MonotoneDnf> + From<Literal> + Hash + Not<Output = Formula> + Eq];
        ParseErrorKind: [Clone + Error + Eq];
        Clause: [Clone + Debug + FromIterator<Literal> + Hash + Ord];
        ClauseSpace: [Debug + Hash + Copy + Eq];
        Cnf: [Clone + Debug + Default + Eq];
        Diagram: [Clone + Debug];
        DiagramTooLarge: [Error + Copy + Eq];
        Literal: [Debug + Hash + Not<Output = Literal> + Ord + Copy];
        NamedFormula: [Clone + Debug + Display + FromStr<Err = ParseError> + Eq];
        Names: [Clone + Debug + Default + FromIterator<String> + Eq];
        Node: [Debug + Copy + Eq];
        ParseError: [Clone + Error + Eq];
        Point: [Clone + Debug + Display + FromIterator<bool> + Hash + Ord];
        ProbabilityError: [Clone + Error + Eq];
        Probability: [Clone + Debug + Display + FromStr<Err = ProbabilityError> + Hash + Ord];
    }
}

fn generic_functions<T>(
    parts: [impl IntoIterator<Item = Formula>; 2],
    ones: impl IntoIterator<Item = usize>,
    (diagram, leaves, combine): (&Diagram, [T; 2], impl FnMut(usize, &T, &T) -> T),
) -> ([Formula; 2], Point, Vec<T>) {
    let [all, any] = parts;
    (
        [Formula::all(all), Formula::any(any)],
        Point::with_ones(0, ones),
        diagram.fold(leaves, combine),
    )
}

fn display<'a>(formula: &'a Formula, names: &'a Names) -> impl Display + Send + Sync + 'a {
    formula.display(names)
}

fn ones(point: &Point) -> impl Iterator<Item = usize> + Send + Sync {
    point.ones()
}

fn iterators_that_borrow_nothing(space: &ClauseSpace) {
    let _: Box<dyn Iterator<Item = Literal> + Send + Sync> = Box::new(space.literals());
    let _: Box<dyn Iterator<Item = Clause> + Send + Sync> = Box::new(space.clauses());
    let _: Box<dyn Iterator<Item = Point> + Send + Sync> = Box::new(Point::cube(0_usize));
}

fn struct_literals(size: usize, span: Range<usize>, kind: ParseErrorKind) {
    let _ = ClauseSpace { features: size, k: size, negations: true };
    let _ = Cnf { clauses: Vec::<Clause>::new() };
    let _ = DiagramTooLarge;
    let _ = Literal { feature: size, negated: true };
    let _ = NamedFormula { formula: Formula::Constant(true), names: Names::default() };
    let _ = Node { feature: size, low: size, high: size };
    let _ = ParseError { span, kind };
}

fn variants(formula: Formula, size: usize) {
    let _: Formula = match formula {
        Formula::Constant(_) => Formula::Constant(true),
        Formula::Feature(_) => Formula::Feature(size),
        Formula::Not(_) => Formula::Not(Box::new(Formula::Constant(true))),
        Formula::And(_) => Formula::And(Vec::<Formula>::new()),
        Formula::Or(_) => Formula::Or(Vec::<Formula>::new()),
    };
    let _ = [
        ParseErrorKind::Expected(""),
        ParseErrorKind::Character(' '),
        ParseErrorKind::Unmatched(' '),
        ParseErrorKind::Juxtaposed(String::new()),
        ParseErrorKind::TooDeep,
        ParseErrorKind::FeatureNumber,
        ParseErrorKind::Negation,
        ParseErrorKind::Miscounted { what: "", declared: size, found: size },
    ];
    let _ =
        [ProbabilityError::NotANumber, ProbabilityError::OutOfRange, ProbabilityError::TooPrecise];
}
