//! Turns columns of text into labelled points.

use std::collections::HashSet;

use boolearn_core::boolean::{MAX_FEATURES, Names, Point};
use boolearn_core::examples::Rows;

use super::number::Mark;
use super::options::{Missing, Options};
use super::sheet::{Column, Sheet};
use super::text::{listing, printable, shown};
use super::truth::truth;
use super::values::{Comparison, MISSING, Values};
use super::vet;
use crate::error::nearest;
use crate::{Error, Result};

/// The limit on rows times features.
const MAX_BITS: u64 = 2_000_000_000;

/// A feature, which is true in the rows where `column` has one of these spellings.
struct Feature<'a> {
    name: String,
    column: &'a Column,
    spellings: Vec<usize>,
}

pub(super) fn encode(
    sheet: &Sheet,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<(Rows, Names)> {
    let label = sheet.column("label", &options.label)?;
    if options.label.parse().is_ok_and(|number: usize| number != label.number) {
        notes.push(format!(
            "the label is column {}, which is called {}",
            label.number,
            label.name()
        ));
    }
    let is_positive = positive_texts(sheet, label, options, notes)?;
    let columns = feature_columns(sheet, label, options, notes)?;
    let rows = used_rows(sheet, label, &columns, options.missing, notes)?;
    let labels: Vec<bool> =
        rows.iter().map(|&row| is_positive[label.cells[row] as usize]).collect();
    if !labels.contains(&true) {
        let message = format!("every row labelled {} has a missing cell", shown(&options.positive));
        let help = format!("keep such rows with {}", options.setting("missing", "false"));
        return Err(sheet.error(&sheet.top, message).help(help).into());
    }

    let mut features = Vec::new();
    for column in columns {
        let values = Values::of(sheet, column, &rows);
        vet::features(sheet, &values, rows.len(), notes)?;
        features.extend(features_of(values, options));
    }
    let count = features.len();
    if count > MAX_FEATURES || count as u64 * rows.len() as u64 > MAX_BITS {
        return Err(Error::input(format!(
            "{} has {count} features in {} rows, which is past the limit of {MAX_FEATURES} \
             features or {MAX_BITS} features times rows",
            sheet.input.origin,
            rows.len(),
        )));
    }
    let labelled = points(&features, &rows).into_iter().zip(labels).collect();
    Ok((Rows::new(labelled).map_err(Error::failed)?, distinct_names(&features)))
}

/// For each text of the label's column, whether it is the positive class.
fn positive_texts(
    sheet: &Sheet,
    label: &Column,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<Vec<bool>> {
    let values = Values::of(sheet, label, &Vec::from_iter(0..sheet.rows));
    let wanted = options.positive.trim();
    let is_wanted = |text: &str| values.comparison.key(text) == values.comparison.key(wanted);
    let texts = || values.present.iter().map(|value| value.text);
    // A header that declares `Yes` alone leaves no doubt about `yes`, nor `2,5` about `2.5`.
    let typed = |text| Comparison::Loose(Mark::of([text].into_iter(), sheet.mark)).key(text);
    let alike =
        Vec::from_iter(values.present.iter().filter(|value| typed(value.text) == typed(wanted)));
    let only_alike = alike.first().copied().filter(|_| alike.len() == 1 && !options.exact_values);
    let Some(positive) = values.present.iter().find(|value| is_wanted(value.text)).or(only_alike)
    else {
        let (name, wanted_shown) = (shown(&label.name()), shown(wanted));
        let message = format!("no row has the label {wanted_shown} in the column {name}");
        let error = match nearest(wanted, texts()).or(texts().next()) {
            Some(text) => sheet
                .error(
                    &label.texts[0].place,
                    format!("{message}\nits labels are {}", listing(texts())),
                )
                .help(format!("name one, as in {}", options.setting("positive", text))),
            None => sheet.error(&label.texts[0].place, format!("{message}, which is empty")),
        };
        return Err(error.into());
    };
    vet::spellings(sheet, &values, notes)?;
    if values.present.len() > 2 {
        let others: Vec<&str> = texts().filter(|text| *text != positive.text).collect();
        notes.push(format!("these labels all count as negative: {}", listing(others.into_iter())));
    }
    Ok((0..label.texts.len()).map(|index| positive.spellings.contains(&index)).collect())
}

/// The columns that give features.
fn feature_columns<'a>(
    sheet: &'a Sheet,
    label: &Column,
    options: &Options,
    notes: &mut Vec<String>,
) -> Result<Vec<&'a Column>> {
    let mut left_out = HashSet::from([label.number]);
    for entry in &options.ignore {
        // A name may hold a comma, so the whole entry is tried before its parts.
        if let Ok(column) = sheet.column("ignore", entry) {
            left_out.insert(column.number);
            continue;
        }
        for part in entry.split(',').filter(|part| !part.trim().is_empty()) {
            left_out.insert(sheet.column("ignore", part)?.number);
        }
    }
    let mut columns = Vec::new();
    for column in sheet.columns.iter().filter(|column| !left_out.contains(&column.number)) {
        let heading = column.heading.as_deref();
        if column.texts.iter().all(|text| text.is_missing) {
            if heading.is_some_and(|heading| !heading.is_empty()) {
                notes
                    .push(format!("left out the column {}, which is empty", shown(&column.name())));
            }
        } else if column.number == 1 && matches!(heading, Some("" | "Unnamed: 0" | "...1")) {
            // The last two are what pandas and readr call it once they have read it.
            notes.push("left out the unnamed first column, which numbers or names the rows".into());
        } else {
            columns.push(column);
        }
    }
    if columns.is_empty() {
        return Err(sheet
            .error(&sheet.top, "there is no column to learn from but the label")
            .into());
    }
    Ok(columns)
}

/// The rows that are left once missing cells have been dealt with.
fn used_rows(
    sheet: &Sheet,
    label: &Column,
    columns: &[&Column],
    missing: Option<Missing>,
    notes: &mut Vec<String>,
) -> Result<Vec<usize>> {
    let all: Vec<&Column> = columns.iter().copied().chain([label]).collect();
    let needed = if matches!(missing, None | Some(Missing::Drop)) { &all[..] } else { &[label] };
    let mut rows = Vec::from_iter(0..sheet.rows);
    for column in needed {
        rows.retain(|&row| !column.texts[column.cells[row] as usize].is_missing);
    }
    let (short, total) = (sheet.rows - rows.len(), sheet.rows);
    let gaps = needed
        .iter()
        .filter_map(|column| Some((column.texts.iter().find(|text| text.is_missing)?, column)));
    let Some((first, column)) = gaps.min_by_key(|(text, _)| text.place.line) else {
        return Ok(rows);
    };
    let lacking = match missing {
        Some(Missing::Drop) => "a missing cell",
        Some(_) => "no label",
        None => {
            let message = format!(
                "cells are missing in {short} of {total} rows, first here, in the column {}",
                shown(&column.name())
            );
            let mut help = format!(
                "{} leaves those rows out\n`false` makes the cell's features false, and `value` \
                 counts it as a value of its own",
                sheet.options.setting("missing", "drop")
            );
            if !matches!(&*first.text, "" | MISSING) {
                let (text, only) =
                    (shown(&first.text), sheet.options.setting("missing_values", MISSING));
                help += &format!("\nif {text} is a value, say what is missing, as in {only}");
            }
            return Err(sheet.error(&first.place, message).help(help).into());
        }
    };
    notes.push(format!("left out {short} of {total} rows for having {lacking}"));
    Ok(rows)
}

fn features_of<'a>(values: Values<'a>, options: &Options) -> Vec<Feature<'a>> {
    let Values { column, reading, present, missing, .. } = values;
    let missing_counts = options.missing == Some(Missing::Value) && !missing.is_empty();
    if reading.is_yes_no() && !options.one_hot && !missing_counts {
        let yes = present.into_iter().find(|value| truth(value.text) == Some(true));
        let spellings = yes.map_or(Vec::new(), |value| value.spellings);
        return vec![Feature { name: column.name(), column, spellings }];
    }
    let present = present.into_iter().map(|value| (value.text, value.spellings));
    present
        .chain(missing_counts.then_some((MISSING, missing)))
        .map(|(text, spellings)| Feature {
            name: format!("{}={text}", column.name()),
            column,
            spellings,
        })
        .collect()
}

fn points(features: &[Feature], rows: &[usize]) -> Vec<Point> {
    let mut points = vec![Point::zeros(features.len()); rows.len()];
    let mut first = 0;
    for group in features.chunk_by(|a, b| a.column.number == b.column.number) {
        let column = group[0].column;
        let mut feature_of_text = vec![None; column.texts.len()];
        for (index, feature) in (first..).zip(group) {
            feature.spellings.iter().for_each(|&text| feature_of_text[text] = Some(index));
        }
        for (point, &row) in points.iter_mut().zip(rows) {
            if let Some(feature) = feature_of_text[column.cells[row] as usize] {
                point.set(feature, true);
            }
        }
        first += group.len();
    }
    points
}

/// The features' names, with the column's number added to any that is taken.
fn distinct_names(features: &[Feature]) -> Names {
    let mut taken = HashSet::new();
    let name = |feature: &Feature| {
        let mut name = printable(&feature.name);
        while !taken.insert(name.clone()) {
            name = format!("{name} (column {})", feature.column.number);
        }
        name
    };
    features.iter().map(name).collect()
}
