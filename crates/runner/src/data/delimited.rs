//! CSV and its relatives: finds the separator, the start of the table and the header.

use std::cmp::Reverse;

use super::options::Options;
use super::scanner::{BLANK, Cell, Dialect, Place, Record, Scanner};
use super::sheet::Sheet;
use super::values::{is_missing, loose, shown, truth};
use crate::input::Input;
use crate::{Error, Result};

/// The layout is judged from this many rows.
const SAMPLE: usize = 200;

pub(super) fn read<'a>(
    input: &'a Input,
    options: &'a Options,
    notes: &mut Vec<String>,
) -> Result<Sheet<'a>> {
    let mut scanner = Scanner::new(input, Dialect::Csv);
    for _ in 0..options.skip.min(input.text.len()) {
        scanner.next_line();
    }
    scanner.separator = separator(&mut scanner, options)?;
    let sample = sample(scanner.clone());
    let titles = titles(&sample, options);
    if let Some(last) = sample[..titles].last() {
        notes.push(format!("took the text down to line {} for a title", last.place.line));
    }
    for _ in 0..titles {
        scanner.record()?;
    }
    let no_rows = || Error::input(format!("{} has no rows of data", input.origin));
    let mut top = scanner.record()?.ok_or_else(no_rows)?;

    let has_header = options.header != Some(false);
    if has_header && lacks_corner(input, &top, sample.get(titles + 1..).unwrap_or_default()) {
        top.cells.insert(0, Cell::default());
    }
    let headings = top.cells.iter().map(|cell| has_header.then(|| cell.text.to_string()));
    let mut sheet = Sheet::new(input, options, top.place.clone(), headings.collect());
    if !has_header {
        sheet.push(&top.cells, &top.place)?;
    }
    // A separator at the end of the header need not be repeated in the rows, nor the reverse.
    let least = if has_header { top.extent() } else { top.cells.len() };
    let may_recur = has_header && !top.cells.iter().any(|cell| is_label_like(cell, options));
    while let Some(record) = scanner.record()? {
        if record.cells.len() < least || record.extent() > top.cells.len() {
            return Err(ragged(&sheet, &record, scanner.separator));
        }
        if may_recur && record.cells.iter().zip(&top.cells).all(|(a, b)| a.text == b.text) {
            notes.push(format!("left out line {}, which repeats the header", record.place.line));
        } else {
            sheet.push(&record.cells, &record.place)?;
        }
    }
    if sheet.rows == 0 {
        return Err(no_rows());
    }
    if options.header.is_none() {
        vet_header(&sheet, &top, options, notes)?;
    }
    Ok(sheet)
}

/// The separator that the user or Excel's `sep=` line names, or else the one that cuts the most
/// rows into equally many cells.
fn separator(scanner: &mut Scanner, options: &Options) -> Result<char> {
    let first_line = scanner.rest_of_line().trim_matches('"');
    let declared = first_line.strip_prefix("sep=").and_then(|rest| rest.chars().next());
    if declared.is_some() {
        scanner.next_line();
    }
    if let Some(name) = options.separator.as_deref() {
        return match (name, name.parse()) {
            ("tab" | "\\t", _) => Ok('\t'),
            ("blank", _) => Ok(BLANK),
            (_, Ok(c)) if !matches!(c, '"' | '\n' | '\r') => Ok(c),
            _ => Err(Error::input(format!(
                "{} cannot be the `separator`: give one character, `tab` or `blank`",
                shown(name)
            ))),
        };
    }
    let fit = |separator| {
        let mut trial = scanner.clone();
        trial.separator = separator;
        usual_width(&sample(trial))
    };
    // Of equal fits the last wins, and commas are the likeliest to be part of a cell.
    let fits = ['|', ',', ';', '\t'].into_iter().filter(|&separator| fit(separator).0 > 0);
    let best = declared.or_else(|| fits.max_by_key(|&separator| fit(separator)));
    Ok(best.unwrap_or(if fit(BLANK).0 > 1 { BLANK } else { ',' }))
}

/// The first rows, up to any error, which is met again when the rows are read.
fn sample(mut scanner: Scanner<'_>) -> Vec<Record<'_>> {
    std::iter::from_fn(|| scanner.record().ok().flatten()).take(SAMPLE).collect()
}

/// How many rows have the most common number of cells above 1, and that number.
fn usual_width(rows: &[Record]) -> (usize, usize) {
    let widths = || rows.iter().map(|row| row.cells.len()).filter(|&width| width > 1);
    let rows_of = |width| widths().filter(|&other| other == width).count();
    widths().min_by_key(|&width| Reverse(rows_of(width))).map_or((0, 0), |w| (rows_of(w), w))
}

/// How many rows stand above the table. A row that might be a damaged part of the table is not
/// among them, so that it is refused as ragged instead of being lost.
fn titles(rows: &[Record], options: &Options) -> usize {
    let label = loose(&options.label);
    let names_label =
        |row: &Record| row.filled() > 1 && row.cells.iter().any(|cell| loose(&cell.text) == label);
    let by_name = options.header != Some(false) && options.label.parse::<usize>().is_err();
    if let Some(header) = rows.iter().position(names_label).filter(|_| by_name)
        && rows[..header].iter().all(|row| row.filled() < rows[header].filled())
    {
        return header;
    }

    let widest = rows.iter().map(Record::filled).max().unwrap_or(0).min(usual_width(rows).1);
    let narrow = rows.iter().take_while(|row| row.filled() < widest).count();
    let could_be_data = |row: &Record| {
        let recurs = |cell: &Cell| rows[narrow..].iter().any(|r| r.cells[0].text == cell.text);
        options.header == Some(false) && (row.cells.len() >= widest || recurs(&row.cells[0]))
    };
    let ends_title = |index: usize| {
        let row = &rows[index];
        let gap_follows = rows.get(index + 1).is_some_and(|r| r.place.line > row.place.line + 1);
        let is_remark = row.filled() == 1 || row.cells[0].text.starts_with("# ");
        (is_remark && !could_be_data(row)) || (gap_follows && row.filled() * 2 <= widest.max(4))
    };
    (0..narrow).rfind(|&index| ends_title(index)).map_or(0, |last| last + 1)
}

/// R's `write.table` starts each row with its name, quoted or a rising number, and gives that
/// column no cell in the header.
fn lacks_corner(input: &Input, header: &Record, rows: &[Record]) -> bool {
    let names: Vec<&Cell> = rows.iter().map(|row| &row.cells[0]).collect();
    let number = |cell: &Cell| cell.text.parse::<u64>().ok();
    let rising = names.windows(2).all(|w| number(w[0]).is_some() && number(w[0]) < number(w[1]));
    let quoted = names.iter().enumerate().all(|(index, name)| {
        input.text[name.place.span.clone()].starts_with('"')
            && names[..index].iter().all(|earlier| earlier.text != name.text)
    });
    rows.len() > 2
        && rows.iter().all(|row| row.cells.len() == header.cells.len() + 1)
        && rows.iter().any(|row| row.extent() > header.cells.len())
        && (rising || quoted)
}

fn is_label_like(cell: &Cell, options: &Options) -> bool {
    truth(&cell.text).is_some() || cell.text == options.positive
}

fn ragged(sheet: &Sheet, record: &Record, separator: char) -> Error {
    let Place { line, .. } = sheet.top;
    let message = format!(
        "this row has {} cells, but line {line} has {}",
        record.cells.len(),
        sheet.columns.len()
    );
    let help = if sheet.rows <= 1 {
        let skip = sheet.options.setting("skip", record.place.line as i64 - 1);
        format!("mend the row, or if the table starts here, use {skip}")
    } else {
        format!(
            "mend the row: give it a cell for each column, and quote any that holds {separator:?}"
        )
    };
    let other = sheet.options.setting("separator", if separator == ';' { "," } else { ";" });
    let help = format!("{help}\nif {separator:?} is not the separator, name it, as in {other}");
    sheet.error(&record.place, message).help(help).into()
}

/// Refuses a first row that looks like data, since taking it for a header would lose it.
fn vet_header(
    sheet: &Sheet,
    top: &Record,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<()> {
    let recurs = |index: usize| {
        let text = &top.cells[index].text;
        !is_missing(text) && sheet.columns[index].holds(text)
    };
    let label = sheet.column("label", &options.label).ok();
    let recurring = (0..top.cells.len()).filter(|&index| recurs(index)).count();
    let by_number = options.label.trim().parse::<usize>().is_ok();
    // A yes/no column may be called `y`, so one recurring heading proves nothing.
    let label_is_data = label.is_some_and(|label| {
        let index = label.number - 1;
        by_number && (recurs(index) || top.cells[index].text == options.positive)
    });
    let no_header = options.setting("header", false);
    if label_is_data || recurring * 2 > top.filled() {
        let help =
            format!("use {no_header} if it is data, or else {}", options.setting("header", true));
        let message = "this row should be the header, but it looks like data";
        return Err(sheet.error(&top.place, message).help(help).into());
    }
    if by_number {
        let line = top.place.line;
        notes.push(format!("took line {line} for the header; if it is data, use {no_header}"));
    }
    Ok(())
}
