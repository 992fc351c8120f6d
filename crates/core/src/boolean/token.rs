//! The words and operators of a formula, in all their spellings.

use std::ops::Range;

use unicode_normalization::char::is_combining_mark;
use winnow::combinator::{alt, delimited, preceded, repeat};
use winnow::prelude::*;
use winnow::token::{any, none_of, one_of, take_while};

use super::error::{ParseError, ParseErrorKind};

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Token {
    And,
    Or,
    Not,
    Open,
    Close,
    Constant(bool),
    Name(String),
}

pub(super) fn tokenize(text: &str) -> Result<Vec<(Token, Range<usize>)>, ParseError> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let start = text.len() - rest.len();
        let token = token(&mut rest).map_err(|_| {
            let kind = match first {
                '"' => ParseErrorKind::Unmatched(first),
                _ => ParseErrorKind::Character(first),
            };
            kind.at(start..start + first.len_utf8())
        })?;
        let span = start..text.len() - rest.len();
        refuse_product(&text[span.clone()], &span)?;
        tokens.push((token, span));
        rest = rest.trim_start();
    }
    Ok(tokens)
}

/// The 7 of `x7`. A number too long to hold counts as the largest one.
pub(super) fn feature_number(name: &str) -> Option<usize> {
    let digits = name.strip_prefix('x')?;
    let is_number = !digits.is_empty() && digits.bytes().all(|byte| byte.is_ascii_digit());
    is_number.then(|| digits.parse().unwrap_or(usize::MAX))
}

/// Whether `name` reads back as itself without quotes.
pub(super) fn is_bare_name(name: &str) -> bool {
    matches!(tokenize(name).as_deref(), Ok([(Token::Name(read), _)]) if read == name)
}

/// Refuses `x1x4`, which papers write for a conjunction and which would read as one new name.
pub(super) fn refuse_product(word: &str, span: &Range<usize>) -> Result<(), ParseError> {
    let Some(rest) = word.strip_prefix('x') else { return Ok(()) };
    let factors: Vec<String> = rest.split('x').map(|digits| format!("x{digits}")).collect();
    if factors.len() > 1 && factors.iter().all(|factor| feature_number(factor).is_some()) {
        return Err(ParseErrorKind::Juxtaposed(factors.join(" & ")).at(span.clone()));
    }
    Ok(())
}

fn token(input: &mut &str) -> winnow::Result<Token> {
    alt((
        alt(("&&", "&", "∧")).value(Token::And),
        alt(("||", "|", "∨", "+")).value(Token::Or),
        one_of(['!', '~', '¬']).value(Token::Not),
        '('.value(Token::Open),
        ')'.value(Token::Close),
        delimited('"', repeat(0.., alt((preceded('\\', any), none_of('"')))), '"').map(Token::Name),
        word.map(keyword_or_name),
    ))
    .parse_next(input)
}

fn word<'a>(input: &mut &'a str) -> winnow::Result<&'a str> {
    let head = one_of(|c: char| c.is_alphabetic() || c == '_');
    (head, take_while(0.., continues_name)).take().parse_next(input)
}

/// Some keyboards and file systems spell an accent as a character of its own.
pub(super) fn continues_name(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || is_combining_mark(c)
}

pub(super) fn keyword_or_name(word: &str) -> Token {
    match word.to_ascii_lowercase().as_str() {
        "and" => Token::And,
        "or" => Token::Or,
        "not" => Token::Not,
        "true" => Token::Constant(true),
        "false" => Token::Constant(false),
        _ => Token::Name(word.to_owned()),
    }
}
