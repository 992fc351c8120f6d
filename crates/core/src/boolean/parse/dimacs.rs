//! The DIMACS CNF format.

use super::words::lines_of_words;
use crate::boolean::{
    Clause, Cnf, Formula, Literal, MAX_FEATURES, NamedFormula, Names, ParseError, ParseErrorKind,
};

const HEADER: &str = "the header `p cnf VARIABLES CLAUSES`";

impl NamedFormula {
    /// Reads a CNF in DIMACS form. Variable 7 is the feature `x7`.
    pub fn from_dimacs(text: &str) -> Result<Self, ParseError> {
        // The SATLIB files end their clauses with a line that starts with `%`.
        let mut lines = lines_of_words(text)
            .filter(|line| line.first().is_some_and(|(word, _)| !word.starts_with('c')))
            .take_while(|line| !line[0].0.starts_with('%'));
        let header = lines.next().ok_or(ParseErrorKind::Expected(HEADER).at(0..0))?;
        let header_span = header[0].1.start..header[header.len() - 1].1.end;
        let counts = match header.as_slice() {
            [("p", _), ("cnf", _), (variables, _), (clauses, _)] => {
                variables.parse().ok().zip(clauses.parse().ok())
            }
            _ => None,
        };
        let (variables, declared): (usize, usize) =
            counts.ok_or(ParseErrorKind::Expected(HEADER).at(header_span.clone()))?;

        let mut clauses = Vec::new();
        let mut open = Vec::new();
        for (word, span) in lines.flatten() {
            let Ok(number) = word.parse::<isize>() else {
                return Err(ParseErrorKind::Expected("a literal, or 0 to end the clause").at(span));
            };
            match number.unsigned_abs() {
                // Public benchmarks end with a 0 that is no clause.
                0 if open.is_empty() && clauses.len() == declared => {}
                0 => clauses.push(open.drain(..).collect::<Clause>()),
                found if found > variables => {
                    let what = "variables";
                    return Err(
                        ParseErrorKind::Miscounted { what, declared: variables, found }.at(span)
                    );
                }
                found if found > MAX_FEATURES => return Err(ParseErrorKind::FeatureNumber.at(span)),
                found => open.push(Literal { feature: found - 1, negated: number < 0 }),
            }
        }
        // The format lets the last clause go without its 0.
        if !open.is_empty() {
            clauses.push(open.into_iter().collect());
        }
        if clauses.len() != declared {
            let found = clauses.len();
            return Err(
                ParseErrorKind::Miscounted { what: "clauses", declared, found }.at(header_span)
            );
        }
        Ok(Self { formula: Formula::from(&Cnf { clauses }), names: Names::default() })
    }
}
