//! Weka's attribute-relation file format, dense or sparse.

use std::collections::HashSet;

use super::options::Options;
use super::scanner::{BLANK, Cell, Dialect, Place, Scanner};
use super::sheet::Sheet;
use super::values::{is_missing, loose, shown};
use crate::input::Input;
use crate::{Error, Result};

struct Attribute<'a> {
    name: Cell<'a>,
    /// The values of a nominal attribute. Any other has none.
    declared: Vec<Cell<'a>>,
}

/// Whether the first line that is not a comment is a declaration.
pub(super) fn is_arff(text: &str) -> bool {
    let mut lines = text.split(['\n', '\r']).map(str::trim);
    let first = lines.find(|line| !line.is_empty() && !line.starts_with('%'));
    let keyword = first.and_then(|line| line.split_whitespace().next()).unwrap_or_default();
    ["@relation", "@attribute"].iter().any(|word| keyword.eq_ignore_ascii_case(word))
}

pub(super) fn read<'a>(input: &'a Input, options: &'a Options) -> Result<Sheet<'a>> {
    let mut scanner = Scanner::new(input, Dialect::Arff);
    let attributes = declarations(&mut scanner, input)?;
    let top = attributes.first().map(|first| first.name.place.clone()).unwrap_or_default();
    let headings = attributes.iter().map(|attribute| Some(attribute.name.text.to_string()));
    let mut sheet = Sheet::new(input, options, top, headings.collect());
    while !scanner.is_done() {
        if scanner.at_line_end() {
            scanner.next_line();
        } else if scanner.eat('{') {
            let (cells, place) = sparse_row(&mut scanner, &attributes, input)?;
            sheet.push(&cells, &place)?;
        } else {
            scanner.separator = if scanner.rest_of_line().contains(',') { ',' } else { BLANK };
            let Some(row) = scanner.record()? else { break };
            let (found, declared) = (row.cells.len(), attributes.len());
            if found < declared || row.extent() > declared {
                let message = format!("this row has {found} cells for {declared} attributes");
                let help = "give it one value for each, with `?` for a missing one, and no weight";
                return Err(sheet.error(&row.place, message).help(help).into());
            }
            sheet.push(&row.cells, &row.place)?;
        }
    }
    if sheet.rows == 0 {
        return Err(Error::input(format!("{} has no rows after `@data`", input.origin)));
    }
    refuse_undeclared(&sheet, &attributes)?;
    Ok(sheet)
}

/// Reads up to the line after `@data`.
fn declarations<'a>(scanner: &mut Scanner<'a>, input: &Input) -> Result<Vec<Attribute<'a>>> {
    let mut attributes = Vec::new();
    while !scanner.is_done() {
        let keyword = scanner.cell(char::is_whitespace)?;
        match keyword.text.to_ascii_lowercase().as_str() {
            "" | "@relation" => {}
            "@attribute" => attributes.push(attribute(scanner, input)?),
            "@data" if scanner.at_line_end() => return Ok(attributes),
            "@data" => {
                return Err(scanner.error("the rows start on the line after `@data`").into());
            }
            _ => {
                let message = "expected `@relation`, `@attribute` or `@data`";
                return Err(input.error(keyword.place.span, message).into());
            }
        }
        scanner.next_line();
    }
    Err(Error::input(format!("{} has no line `@data`", input.origin)))
}

fn attribute<'a>(scanner: &mut Scanner<'a>, input: &Input) -> Result<Attribute<'a>> {
    let name = scanner.cell(|c| c.is_whitespace() || c == '{')?;
    let mut declared = Vec::new();
    if scanner.eat('{') {
        while !scanner.eat('}') {
            if scanner.at_line_end() {
                return Err(scanner.error("the list of values lacks its `}`").into());
            }
            declared.push(scanner.cell(|c| matches!(c, ',' | '}'))?);
            scanner.eat(',');
        }
    } else {
        let kind = scanner.cell(|c| c.is_whitespace() || c == '[')?;
        let known = ["numeric", "integer", "real", "string", "date"];
        if !known.iter().any(|name| kind.text.eq_ignore_ascii_case(name)) {
            let message = format!("expected values in braces, or one of {}", known.join(", "));
            let error = input.error(kind.place.span, message);
            return Err(error.help("put a name that has blanks in quotes").into());
        }
    }
    Ok(Attribute { name, declared })
}

/// Reads `0 a, 3 b}`. An attribute that is not listed has its first value, or 0.
fn sparse_row<'a>(
    scanner: &mut Scanner<'a>,
    attributes: &'a [Attribute],
    input: &Input,
) -> Result<(Vec<Cell<'a>>, Place)> {
    let place = scanner.cell(|c| !c.is_ascii_digit())?.place;
    let mut index = Some(place.clone()).filter(|place| !place.span.is_empty());
    let first_value = |attribute: &'a Attribute| Cell {
        text: attribute.declared.first().map_or("0", |value| &value.text).into(),
        place: place.clone(),
    };
    let mut cells: Vec<Cell> = attributes.iter().map(first_value).collect();
    while let Some(Place { span, .. }) = index {
        let slot = input.text[span.clone()].parse().ok().and_then(|i: usize| cells.get_mut(i));
        let message = format!("expected an attribute's index, below {}", attributes.len());
        *slot.ok_or_else(|| input.error(span, message))? = scanner.cell(|c| ",}".contains(c))?;
        let more = scanner.eat(',');
        index = more.then(|| scanner.cell(|c| !c.is_ascii_digit())).transpose()?.map(|c| c.place);
    }
    if !(scanner.eat('}') && scanner.at_line_end()) {
        return Err(scanner.error("a sparse row is `{index value, ...}`, with no weight").into());
    }
    Ok((cells, place))
}

fn refuse_undeclared(sheet: &Sheet, attributes: &[Attribute]) -> Result<()> {
    for (column, Attribute { name, declared }) in sheet.columns.iter().zip(attributes) {
        let allowed: HashSet<String> = declared.iter().map(|value| loose(&value.text)).collect();
        let is_allowed =
            |text: &str| allowed.is_empty() || is_missing(text) || allowed.contains(&loose(text));
        if let Some((text, place)) = column.texts.iter().find(|(text, _)| !is_allowed(text)) {
            let message = format!("{} is not a value of {}", shown(text), shown(&name.text));
            let help = format!("mend it, or add it to the values on line {}", name.place.line);
            return Err(sheet.error(place, message).help(help).into());
        }
    }
    Ok(())
}
