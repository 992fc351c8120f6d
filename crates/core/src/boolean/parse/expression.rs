//! The grammar of expressions: "not" binds tighter than "and", and "and" tighter than "or".

use std::ops::Range;
use std::str::FromStr;

use super::words::assign_features;
use crate::boolean::limits::MAX_NESTING;
use crate::boolean::token::{Token, tokenize};
use crate::boolean::{Formula, NamedFormula, ParseError, ParseErrorKind};

const OPERAND: &str = "a feature, `true`, `false`, `!` or `(`";
const OPERATOR: &str = "an operator, such as `&` or `|`";

impl FromStr for NamedFormula {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let tokens = tokenize(text)?;
        let occurrences: Vec<_> = tokens
            .iter()
            .filter_map(|(token, span)| match token {
                Token::Name(name) => Some((name.as_str(), span.clone())),
                _ => None,
            })
            .collect();
        let (features, names) = assign_features(&occurrences)?;
        let mut parser = Parser { tokens: &tokens, features: &features, end: text.len() };
        let formula = parser.disjunction(0)?;
        match parser.tokens.first() {
            None => Ok(Self { formula, names }),
            Some((Token::Close, span)) => Err(ParseErrorKind::Unmatched(')').at(span.clone())),
            Some((_, span)) => Err(ParseErrorKind::Expected(OPERATOR).at(span.clone())),
        }
    }
}

/// The tokens not yet read, and the features of the names among them.
struct Parser<'a> {
    tokens: &'a [(Token, Range<usize>)],
    features: &'a [usize],
    end: usize,
}

impl Parser<'_> {
    fn disjunction(&mut self, depth: usize) -> Result<Formula, ParseError> {
        let mut parts = vec![self.conjunction(depth)?];
        while self.skip(&Token::Or) {
            parts.push(self.conjunction(depth)?);
        }
        Ok(Formula::any(parts))
    }

    fn conjunction(&mut self, depth: usize) -> Result<Formula, ParseError> {
        let mut parts = vec![self.operand(depth)?];
        while self.skip(&Token::And) {
            parts.push(self.operand(depth)?);
        }
        Ok(Formula::all(parts))
    }

    fn operand(&mut self, depth: usize) -> Result<Formula, ParseError> {
        let Some((token, span)) = self.tokens.split_off_first() else {
            return Err(ParseErrorKind::Expected(OPERAND).at(self.end..self.end));
        };
        if depth > MAX_NESTING {
            return Err(ParseErrorKind::TooDeep.at(span.clone()));
        }
        match token {
            Token::Constant(value) => Ok(Formula::Constant(*value)),
            Token::Name(_) => {
                let feature = self.features[0];
                self.features = &self.features[1..];
                Ok(Formula::Feature(feature))
            }
            Token::Not => Ok(!self.operand(depth + 1)?),
            Token::Open => {
                let inner = self.disjunction(depth + 1)?;
                match self.tokens.split_off_first() {
                    Some((Token::Close, _)) => Ok(inner),
                    Some((_, other)) => Err(ParseErrorKind::Expected(OPERATOR).at(other.clone())),
                    None => Err(ParseErrorKind::Unmatched('(').at(span.clone())),
                }
            }
            _ => Err(ParseErrorKind::Expected(OPERAND).at(span.clone())),
        }
    }

    fn skip(&mut self, wanted: &Token) -> bool {
        let found = self.tokens.first().is_some_and(|(token, _)| token == wanted);
        self.tokens = &self.tokens[usize::from(found)..];
        found
    }
}
