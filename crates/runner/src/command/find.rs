//! `boolearn find`.

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use boolearn_core::boolean::Point;
use boolearn_core::learner::find::{Event, Options, Outcome, Stop, Tester, search};
use indicatif::ProgressBar;

use crate::find::items::Items;
use crate::find::outcome::word;
use crate::find::process::{Command, PLACEHOLDER};
use crate::find::report::Report;
use crate::find::state::State;
use crate::input::Input;
use crate::{Diagnostic, Error, Result, console};

static INTERRUPTED: AtomicBool = AtomicBool::new(false);

/// Find every minimal set of items that makes a command fail
#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("list").required(true), after_help = "\
The command exits with 0 for a pass, with 125 if it cannot test the items, and with anything else
for a failure. It gets the items in place of the argument {}, and one a line in BOOLEARN_ITEMS.

Examples:
  boolearn find --items -O2,-Wall,-Wextra,-Werror -- cc {} -c -o /dev/null main.c
  boolearn find --items-file patches.txt --timeout 600 --state search.jsonl -- ./try.sh {}")]
pub(super) struct Args {
    /// The items, with commas between them
    #[arg(long, value_name = "A,B,...", group = "list", allow_hyphen_values = true)]
    items: Vec<String>,
    /// A file with one item a line
    #[arg(long, value_name = "FILE", group = "list")]
    items_file: Option<PathBuf>,
    /// End a run after this long, and count it as "cannot test": seconds, or as in 90s, 5m, 2h
    #[arg(long, value_name = "TIME", value_parser = duration)]
    timeout: Option<Duration>,
    /// How many runs may go on at once
    #[arg(long, short, value_name = "N", default_value_t = 1)]
    #[arg(value_parser = clap::value_parser!(u16).range(1..=256))]
    jobs: u16,
    /// Stop after this many new runs
    #[arg(long, value_name = "N", default_value_t = 10_000)]
    max_runs: usize,
    /// Keep the runs in this file, and go on from those that are there
    #[arg(long, value_name = "FILE")]
    state: Option<PathBuf>,
    /// Show each run and the command's output, on standard error
    #[arg(long, short)]
    verbose: bool,
    /// Print the result as JSON
    #[arg(long)]
    json: bool,
    /// The program and its arguments
    #[arg(last = true, required = true)]
    command: Vec<OsString>,
}

pub(super) fn run(args: Args) -> Result<()> {
    let items = match &args.items_file {
        Some(path) => Items::from_lines(&Input::read(path)?)?,
        None => Items::from_list(&Input::new("--items", args.items.join(",")))?,
    };
    if let (Some(_), Some(note)) = (&args.items_file, items.note()) {
        console::remark(format_args!("note: {note}"));
    }
    let command = command(&args)?;
    let words = args.command.iter().map(|word| word.display().to_string()).collect();
    let seconds = args.timeout.map(|timeout| timeout.as_secs_f64());
    let opened = args.state.as_ref().map(|path| State::open(path, items.all(), words, seconds));
    let (state, earlier) = opened.transpose()?.unzip();
    let earlier = earlier.unwrap_or_default();
    if !earlier.is_empty() {
        console::remark(format_args!("note: going on from {} earlier runs", earlier.len()));
    }
    ctrlc::set_handler(|| INTERRUPTED.store(true, Ordering::Relaxed)).map_err(Error::failed)?;

    let progress = if args.verbose { ProgressBar::hidden() } else { ProgressBar::new_spinner() };
    let mut tester =
        Processes { args: &args, items: &items, command, state, progress, error: None };
    let mut options = Options::default();
    (options.jobs, options.max_runs, options.earlier) = (args.jobs.into(), args.max_runs, earlier);
    let findings = search(items.all().len(), options, &mut tester);
    tester.progress.finish_and_clear();
    tester.error.map_or(Ok(()), Err)?;

    let report = Report { findings: &findings, items: &items };
    if args.json { console::print_json(&report.json()) } else { console::print(report.text()) }?;
    let advice = match args.state {
        Some(_) => "the same command goes on from here",
        None => "with `--state FILE`, a search can go on where it stopped",
    };
    match report.findings.stop {
        Some(Stop::Interrupted) => return Err(Diagnostic::new("interrupted").help(advice).into()),
        Some(Stop::MaxRuns) if report.findings.is_complete() => {
            console::remark("note: `--max-runs` left too few runs to spot-check monotonicity");
        }
        Some(Stop::MaxRuns) => console::remark(format_args!("note: {advice}")),
        _ => {}
    }
    Ok(())
}

fn command(args: &Args) -> Result<Command<'_>> {
    let (program, arguments) = (args.command.split_first())
        .filter(|(program, _)| *program != PLACEHOLDER)
        .ok_or_else(|| Error::input("the command must start with a program, and not with `{}`"))?;
    let holds_placeholder = |word: &OsString| word.to_string_lossy().contains(PLACEHOLDER);
    if arguments.iter().all(|word| word != PLACEHOLDER) && arguments.iter().any(holds_placeholder) {
        console::remark(
            "warning: `{}` stands for the items only as an argument of its own; \
             to join them, use `sh -c '… \"$*\"' sh {}`",
        );
    }
    let Args { timeout, verbose, .. } = *args;
    Ok(Command { program, arguments, timeout, is_heard: verbose, interrupted: &INTERRUPTED })
}

fn duration(text: &str) -> Result<Duration, &'static str> {
    let units = [("ms", 0.001), ("s", 1.0), ("m", 60.0), ("h", 3600.0)];
    let with_unit =
        units.iter().find_map(|(unit, length)| Some((text.strip_suffix(unit)?, *length)));
    let (number, length) = with_unit.unwrap_or((text, 1.0));
    let seconds = number.trim().parse::<f64>().ok().map(|number| number * length);
    let duration = seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    duration.filter(|time| !time.is_zero()).ok_or("expected a time above 0, such as 2.5, 90s or 5m")
}

/// The tester for which a test is a run of the user's command.
struct Processes<'a> {
    args: &'a Args,
    items: &'a Items,
    command: Command<'a>,
    state: Option<State>,
    progress: ProgressBar,
    error: Option<Error>,
}

impl Processes<'_> {
    fn test(&self, subset: &Point) -> Result<Option<Outcome>> {
        let Some(outcome) = self.command.run(&self.items.of(subset))? else { return Ok(None) };
        if let Some(state) = &self.state {
            state.record(subset, outcome)?;
        }
        if self.args.verbose {
            console::remark(format_args!("{:<10}  {}", word(outcome), self.items.spell(subset)));
        }
        self.progress.inc(1);
        self.progress.set_message(format!("{} runs", self.progress.position()));
        Ok(Some(outcome))
    }
}

impl Tester for Processes<'_> {
    fn run(&mut self, batch: &[Point]) -> Vec<Option<Outcome>> {
        let tester = &*self;
        let outcomes: Result<_> = std::thread::scope(|scope| {
            let jobs =
                Vec::from_iter(batch.iter().map(|subset| scope.spawn(|| tester.test(subset))));
            let results = jobs.into_iter().map(|job| job.join());
            results.map(|result| result.unwrap_or_else(|p| std::panic::resume_unwind(p))).collect()
        });
        outcomes.unwrap_or_else(|error| {
            self.error = Some(error);
            vec![None]
        })
    }

    fn hear(&mut self, event: Event) {
        let line = match event {
            Event::Found(set) => format!("found: {}", self.items.spell(&set)),
            Event::Withdrawn(set) => format!("withdrawn: {}", self.items.spell(&set)),
            _ => return,
        };
        if self.args.json {
            self.progress.suspend(|| console::remark(line));
        } else if let Err(error) = self.progress.suspend(|| console::print(line)) {
            self.error = Some(error);
        }
    }
}
