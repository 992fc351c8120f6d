mod sheet;

use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use self::sheet::{Sheet, center, holds};
use super::*;
use crate::table::{Column, Role, Value};

fn numbers(values: impl IntoIterator<Item = impl Into<f64>>) -> Vec<Value> {
    values.into_iter().map(|value| value.into().into()).collect()
}

fn words(values: &[&str]) -> Vec<Value> {
    values.iter().map(|&value| value.into()).collect()
}

fn names(names: &[&str]) -> Vec<String> {
    names.iter().map(|&name| name.to_owned()).collect()
}

/// The product of `axes`, each labelled "Axis NAME". `results` fills the other columns, in order.
fn table(axes: &[(&str, Vec<Value>)], results: impl Fn(&[f64]) -> Vec<f64>) -> Table {
    let observed = Column::new("observed", Role::Observed, "Error");
    let mut columns: Vec<_> = axes
        .iter()
        .map(|(name, _)| Column::new(name, Role::Axis, &format!("Axis {name}")))
        .collect();
    columns.extend([observed.clone()].into_iter().chain(observed.interval()).chain([
        Column::new("predicted", Role::Predicted, "Predicted").of("observed"),
        Column::new("bound", Role::Bound, "The bound").of("observed"),
        Column::new("cut", Role::Caveat, "Cut short"),
        Column::new("least", Role::Bound, "Least depth").of("d"),
    ]));
    let mut rows = vec![Vec::new()];
    for (_, values) in axes {
        let extend =
            |row: Vec<Value>| values.iter().map(move |last| [&row, &[last.clone()][..]].concat());
        rows = rows.into_iter().flat_map(extend).collect();
    }
    for row in &mut rows {
        let settings: Vec<_> = row.iter().map(|value| value.number().unwrap_or(1.0)).collect();
        row.extend(numbers(results(&settings)));
        row.resize(columns.len(), Value::Empty);
    }
    Table { columns, rows }
}

fn along(x: &str) -> Options {
    Options { x: Some(x.to_owned()), ..Options::default() }
}

fn sheet(options: &Options, table: &Table) -> Sheet {
    validate(options, table).unwrap();
    Sheet::read(&draw("A title", options, table).unwrap())
}

/// Whether two places agree as well as the middle of a label's ink can show.
fn near(a: (f32, f32), b: (f32, f32)) -> bool {
    (a.0 - b.0).abs() < 1.0 && (a.1 - b.1).abs() < 1.0
}

#[test]
fn points_bars_and_lines_lie_where_the_labels_say() {
    let table = table(&[("n", numbers([10, 20, 30]))], |at| {
        [0.0, -0.1, 0.2, 0.1].map(|offset| at[0] / 50.0 + offset).into()
    });
    let sheet = sheet(&along("n"), &table);
    let at = |x: &str, y: &str| (sheet.place(x).0, sheet.place(y).1);
    let marks = sheet.marks(0, "Axis n");
    let drawn = |points: &[(f32, f32)]| {
        let same = |line: &[(f32, f32)]| line.iter().zip(points).all(|(&a, &b)| near(a, b));
        marks.iter().any(|mark| mark.points.len() == points.len() && same(&mark.points))
    };
    for [x, y, low, high] in [["10", "0.2", "0.1", "0.4"], ["30", "0.6", "0.5", "0.8"]] {
        assert!(marks.iter().any(|mark| mark.filled && near(center(mark.bounds()), at(x, y))));
        assert!(drawn(&[at(x, low), at(x, high)]));
    }
    assert!(drawn(&[at("10", "0.3"), at("20", "0.5"), at("30", "0.7")]));
}

#[test]
fn a_log_axis_spaces_decades_evenly_and_leaves_zero_out() {
    let errors = [1e-2, 1e-10, 0.0, 1e-26];
    let table = table(&[("n", numbers([0, 1, 2, 3]))], |at| vec![errors[at[0] as usize]]);
    let sheet = sheet(&Options { y_scale: Some(Scale::Log), ..along("n") }, &table);
    let markers = sheet.marks(0, "Axis n").into_iter().filter(|mark| mark.filled);
    let heights: Vec<_> = markers.map(|mark| center(mark.bounds()).1).collect();
    let &[top, middle, bottom] = &heights[..] else { panic!("{heights:?}") };
    assert!((3.0 * (middle - top) - (bottom - top)).abs() < 0.5);
    assert!(sheet.has("10−24") && sheet.has("1 value is not shown"));
}

#[test]
fn series_differ_in_marker_and_dash_and_only_the_named_have_bars() {
    let table = table(&[("m", numbers([3, 4])), ("n", numbers([1, 2]))], |at| {
        [0.0, -0.3, 0.3, 0.1].map(|offset| at[0] + offset).into()
    });
    let sheet = sheet(&Options { bars: Some(numbers([4])), ..along("n") }, &table);
    let [first, second] = [0, 1].map(|series| sheet.marks(series, "Axis n"));
    let corners = |marks: &[&sheet::Shape]| marks.iter().find(|m| m.filled).unwrap().points.len();
    assert_ne!(corners(&first), corners(&second));
    assert!(!first.iter().any(|mark| mark.dashed) && second.iter().any(|mark| mark.dashed));
    let bars = |marks: &[&sheet::Shape]| marks.iter().filter(|m| m.bounds().width() == 0.0).count();
    assert_eq!((bars(&first), bars(&second)), (0, 2));
    assert!(sheet.place("m = 3").1 > sheet.place("Axis n").1, "the legend is clear of the data");
}

#[test]
fn points_are_joined_only_where_no_line_could_pass_for_their_prediction() {
    for (predicted, lines) in [(f64::NAN, 1), (0.5, 0)] {
        let table = table(&[("m", numbers([3, 4])), ("n", numbers(0..3))], |at| {
            vec![at[1], at[1] - 1e-3, at[1] + 1e-3, if at[0] == 3.0 { predicted } else { f64::NAN }]
        });
        let sheet = sheet(&along("n"), &table);
        assert_eq!(sheet.marks(1, "Axis n").iter().filter(|mark| !mark.filled).count(), lines);
        assert!(sheet.has("intervals are smaller than the markers"));
    }
}

#[test]
fn further_axes_make_panels_unless_they_only_follow_another() {
    let axes = [
        ("m", numbers([3, 4])),
        ("k", numbers([1, 2])),
        ("d", numbers([0])),
        ("p", numbers([5, 6, 7])),
    ];
    let mut table = table(&axes, |at| vec![at[0] * at[3]]);
    for row in &mut table.rows {
        row[2] = usize::from(row[3] == 7.0.into()).into();
    }
    let sheet = sheet(&along("p"), &table);
    assert!(near((0.0, sheet.place("k = 1").1), (0.0, sheet.place("k = 2").1)));
    assert!(sheet.place("k = 1").1 < sheet.place("m = 3").1);
    assert!(!sheet.has("d = ") && sheet.has("d moves with p, from 0 to 1"));
}

#[test]
fn two_axes_of_panels_make_rows_and_columns() {
    let axes = [("a", numbers(1..3)), ("b", numbers(1..4)), ("n", numbers([0]))];
    let table = table(&axes, |at| vec![f64::from(at[..2] == [2.0, 3.0])]);
    let sheet = sheet(&Options { series: Some(Vec::new()), ..along("n") }, &table);
    let markers = sheet.marks(0, "Axis n").into_iter().map(|mark| center(mark.bounds()));
    let second_row = markers.filter(|at| at.1 > sheet.place("a = 2").1);
    let highest = second_row.min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
    assert!((highest.0 - sheet.place("b = 3").0).abs() < 1.0);
}

#[test]
fn the_default_result_is_one_that_changes_along_x() {
    let mut table = table(&[("m", numbers(1..3)), ("s", numbers(0..3))], |at| vec![at[0]]);
    let tail = Column::new("tail", Role::Observed, "The tail");
    table.columns.extend([tail.clone()].into_iter().chain(tail.interval()));
    table.rows.iter_mut().for_each(|row| row.extend(vec![row[1].clone(); 3]));
    assert!(sheet(&along("s"), &table).has("The tail"));
    assert!(sheet(&along("m"), &table).has("Error"));
}

#[test]
fn paths_lose_their_shared_folder_and_fractions_stay_whole() {
    let axes =
        [("file", words(&["../trees/a.txt", "../trees/b.txt"])), ("p", words(&["1/3", "1/4"]))];
    let sheet = sheet(&along("file"), &table(&axes, |_| vec![0.5]));
    assert!(sheet.place("a.txt").0 < sheet.place("b.txt").0 && sheet.has("p = 1/3"));
}

#[test]
fn a_bound_is_drawn_on_request_and_once_if_the_series_share_it() {
    let table = table(&[("m", numbers([3, 4])), ("n", numbers(1..4))], |at| {
        vec![at[0], f64::NAN, f64::NAN, f64::NAN, 4.0 + at[1]]
    });
    assert!(!sheet(&along("n"), &table).has("The bound"));
    let sheet = sheet(&Options { y: names(&["observed", "bound"]), ..along("n") }, &table);
    let rising = |shape: &&sheet::Shape| shape.dashed && shape.bounds().height() > 10.0;
    assert!(sheet.has("The bound"));
    assert_eq!(sheet.shapes.iter().filter(rising).count(), 1);
}

/// Queries over p and d, with the least depth at d = p / 10 and trials cut short at (30, 1).
fn costs() -> Table {
    table(&[("p", numbers([10, 20, 30])), ("d", numbers([1, 2, 3]))], |at| {
        let none = f64::NAN;
        vec![
            at[0] * 10.0 + at[1],
            none,
            none,
            none,
            none,
            f64::from(at == [30.0, 1.0]),
            at[0] / 10.0,
        ]
    })
}

#[test]
fn a_point_with_trials_cut_short_has_a_ring() {
    let sheet = sheet(&along("p"), &costs());
    let is_ring =
        |shape: &&sheet::Shape| !shape.filled && (shape.bounds().width() - 13.6).abs() < 0.1;
    let rings: Vec<_> =
        sheet.shapes.iter().filter(is_ring).map(|ring| center(ring.bounds())).collect();
    let last = sheet.marks(0, "Axis p").into_iter().rfind(|mark| mark.filled).unwrap();
    assert_eq!(rings.len(), 2, "one is in the legend");
    assert!(near(rings[0], center(last.bounds())) && sheet.has("Cut short"));
}

#[test]
fn a_heat_map_frames_the_least_depth_and_flags_trials_cut_short() {
    let sheet = sheet(&Options { style: Style::Heatmap, ..Options::default() }, &costs());
    let cell = sheet.place("203");
    assert!(near(cell, (sheet.place("20").0, sheet.place("3").1)));
    let frames = sheet.shapes.iter().filter(|shape| shape.color == (0xe8, 0x3a, 0x1e));
    let framed = |frame: &sheet::Shape| {
        sheet.texts.iter().find(|text| holds(frame.bounds(), center(text.1)))
    };
    let framed: Vec<_> = frames.filter_map(framed).map(|text| text.0.as_str()).collect();
    assert_eq!(framed, ["101", "202", "303"]);

    let fill = |value| {
        let under =
            |shape: &&sheet::Shape| shape.filled && holds(shape.bounds(), sheet.place(value));
        sheet.shapes.iter().rfind(under).unwrap()
    };
    assert_eq!([fill("101").color, fill("303").color], [(0x44, 0x01, 0x54), (0xfd, 0xe7, 0x25)]);
    let flag = sheet.shapes.iter().find(|shape| shape.filled && shape.points.len() == 3).unwrap();
    assert!(holds(fill("301").bounds(), center(flag.bounds())));
    let is_dot = |shape: &&sheet::Shape| shape.filled && (shape.bounds().width() - 7.0).abs() < 0.1;
    let dots: Vec<_> = sheet.shapes.iter().filter(is_dot).map(|dot| center(dot.bounds())).collect();
    assert_eq!(dots.len(), 4, "one is in the legend");
    // 301 was cut short, so it cannot count as the lowest.
    assert!(
        ["101", "201", "302"].iter().zip(dots).all(|(value, dot)| holds(fill(value).bounds(), dot))
    );
    assert!(sheet.has("Least depth") && sheet.has("Cut short"));
}

#[test]
fn a_huge_table_gives_a_small_figure_that_says_what_it_leaves_out() {
    let table =
        table(&[("m", numbers(1..=40)), ("k", numbers(1..=25)), ("n", numbers(0..100))], |at| {
            [1.0, 0.5, 1.5, 1.0].map(|factor| factor * at[0] / (at[1] + at[2])).into()
        });
    for (style, note) in [(Style::Lines, "12 of 40 series"), (Style::Heatmap, "of 100 values of n")]
    {
        let svg = draw("", &Options { style, ..along("n") }, &table).unwrap();
        assert!(svg.len() < 300_000, "{}", svg.len());
        assert!(svg.contains("16 of 25 panels") && svg.contains(note));
    }
}

#[test]
fn thinning_keeps_a_spike_and_a_point_cut_short() {
    let table = table(&[("n", numbers(0..20_000))], |at| {
        let spike = f64::from(at[0] == 12_345.0);
        vec![0.5, f64::NAN, f64::NAN, spike, f64::NAN, spike]
    });
    let sheet = sheet(&along("n"), &table);
    let line = sheet.marks(0, "Axis n").into_iter().find(|mark| !mark.filled).unwrap();
    assert!(line.points.len() < 2000 && (line.bounds().top() - sheet.place("1.0").1).abs() < 1.0);
    let is_ring =
        |shape: &&sheet::Shape| !shape.filled && (10.0..14.0).contains(&shape.bounds().width());
    assert_eq!(sheet.shapes.iter().filter(is_ring).count(), 2, "one is in the legend");
}

#[test]
fn hostile_text_stays_text_and_the_files_repeat() {
    let hostile = "</text><script>&amp;\"'$(x)\\) ]]>";
    let table = table(
        &[("target", words(&[hostile, "a\u{0}\u{b}b\u{ffff}"])), ("n", numbers(0..3))],
        |_| vec![0.5],
    );
    let options = Options { y_label: Some("<b>".to_owned()), ..along("n") };
    let svg = draw(hostile, &options, &table).unwrap();
    let sheet = Sheet::read(&svg);
    for words in [hostile, &format!("target = {hostile}"), "target = a b", "<b>"] {
        sheet.place(words);
    }
    assert!(!svg.contains("<script"));
    let made = files(svg.clone()).unwrap();
    assert!(made[1].1.starts_with(b"\x89PNG") && made[2].1.starts_with(b"%PDF"));
    assert!(made[2].1.windows(10).any(|bytes| bytes == b"DejaVuSans"), "the font is embedded");
    assert!(made == files(svg).unwrap());
}

#[test]
fn every_style_prints_the_captions_whole() {
    let captions =
        vec!["It tests on its training rows.".to_owned(), "A long one. ".repeat(30) + "End."];
    for style in [Style::Lines, Style::Heatmap] {
        let options = Options { style, captions: captions.clone(), ..along("p") };
        let sheet = sheet(&options, &costs());
        assert!(captions.iter().all(|caption| sheet.has(caption)));
        assert!(sheet.texts.iter().all(|text| text.1.right() < sheet.size.width()));
    }
}

#[test]
fn characters_that_the_font_lacks_are_named_wherever_they_stand() {
    let table = table(&[("s", words(&["α ≤ ½", "習"])), ("n", numbers(0..3))], |_| vec![0.5]);
    let note = missing_glyphs(&draw("学学 Кривая", &along("n"), &table).unwrap()).unwrap();
    assert!(note.contains("lacks 学 習, so"), "{note}");
    assert_eq!(missing_glyphs(&draw("Кривая, ε ≤ 10⁻³", &along("p"), &costs()).unwrap()), None);
}

#[test]
fn wrong_options_name_their_key_and_the_cause() {
    let table = table(&[("learner", words(&["a", "b"])), ("n", numbers(0..3))], |_| Vec::new());
    let heatmap = Options { style: Style::Heatmap, ..Options::default() };
    for (options, key, cause) in [
        (Options { y: names(&["obsreved"]), ..along("n") }, "y", "did you mean `observed`"),
        (Options { y: names(&["learner"]), ..along("n") }, "y", "holds text"),
        (Options { series: Some(names(&["n"])), ..along("n") }, "series", "already uses"),
        (Options { panels: Some(names(&["observed"])), ..along("n") }, "panels", "is a result"),
        (Options { x_scale: Some(Scale::Log), ..along("learner") }, "x_scale", "holds text"),
        (Options { bars: Some(words(&["c"])), ..along("n") }, "bars", "learner = a; learner = b"),
        (Options { color: Some("cut".to_owned()), ..along("n") }, "color", "heatmap"),
        (Options { y: names(&["observed", "cut"]), ..heatmap.clone() }, "y", "one column"),
        (Options { panels: Some(names(&["n"])), ..heatmap }, "style", "two axes"),
    ] {
        let error = validate(&options, &table).unwrap_err();
        assert!(error.key == key && error.message.contains(cause), "{error:?}");
    }
}

#[test]
fn numbers_read_as_in_print() {
    let short = [0.0, 0.012345, 999.7, 123_456.0, 2.5e7, 1e-14, -0.5].map(number::short);
    assert_eq!(short, ["0", "0.0123", "1,000", "123,456", "2.5×10⁷", "10⁻¹⁴", "−0.5"]);
}

fn any_axis() -> impl Strategy<Value = Vec<Value>> {
    let steps = (1..14u8, -12..12i8, any::<bool>()).prop_map(|(count, power, doubles)| {
        let step = |index| if doubles { libm::exp2(index) } else { index };
        numbers((0..count).map(|index| step(index.into()) * libm::exp10(power.into())))
    });
    let texts = prop::collection::btree_set("[a-zW<&]{1,12}( [a-z]{1,9}){0,5}", 1..9);
    prop_oneof![3 => steps, 1 => texts.prop_map(|set| set.into_iter().map(|text| Value::from(text.as_str())).collect())]
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn whatever_the_table_no_ink_leaves_the_sheet_and_no_words_collide(
        (x, series, panels) in (any_axis(), any_axis(), prop::sample::select(&[1, 1, 2, 3, 13][..])),
        values in prop::collection::vec(prop::sample::select(
            &[0.0, 1.0, 1.0 + 1e-15, 0.3, 5e-324, 1e-30, 7e5, -2.0, 1e300, f64::NAN][..]), 1..4),
        y_scale in prop::option::of(prop::sample::select(&[Scale::Linear, Scale::Log][..])),
        style in prop::sample::select(&[Style::Lines, Style::Heatmap][..]),
    ) {
        let next = std::cell::RefCell::new(values.iter().cycle());
        let table = table(&[("x", x), ("s", series), ("k", numbers(0..panels))], |_| {
            let value = *next.borrow_mut().next().unwrap();
            vec![value, value - value.abs() / 2.0, value + value.abs(), value]
        });
        let svg = draw("A title", &Options { y_scale, style, ..along("x") }, &table).unwrap();
        let sheet = Sheet::read(&svg);
        let whole = sheet.size.to_rect(0.0, 0.0).unwrap().outset(0.01, 0.01).unwrap();
        let inks = sheet.shapes.iter().map(sheet::Shape::bounds).chain(sheet.texts.iter().map(|text| text.1));
        for ink in inks {
            prop_assert!(holds(whole, (ink.left(), ink.top())) && holds(whole, (ink.right(), ink.bottom())), "{:?}", ink);
        }
        // The boxes around slanted words overlap although the words do not.
        let level = svg.lines().filter(|line| line.starts_with("<text")).map(|line| !line.contains("rotate(-45"));
        let texts: Vec<_> = sheet.texts.iter().zip(level).filter_map(|(text, level)| level.then_some(text)).collect();
        for (index, first) in texts.iter().enumerate() {
            for second in &texts[..index] {
                prop_assert!(first.1.intersect(&second.1).is_none(), "{:?} {:?}", first, second);
            }
        }
    }
}
