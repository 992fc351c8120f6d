//! Runs the user's command on one subset, and ends it with all that it started when time is up.

use std::ffi::OsString;
use std::fs::File;
use std::io::{self, ErrorKind, Read};
use std::path::Path;
use std::process::{Child, ExitStatus, Stdio};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::{Duration, Instant};

use boolearn_core::learner::find::Outcome;
use wait_timeout::ChildExt;

use crate::data::shown;
use crate::{Diagnostic, Error, Result};

/// The argument that stands for the items.
pub(crate) const PLACEHOLDER: &str = "{}";
/// The exit status for "cannot test", as in `git bisect run`.
const UNTESTABLE: i32 = 125;
/// How often a run looks whether it has been interrupted.
const GLANCE: Duration = Duration::from_millis(50);
/// How long a command may take to tidy up before it is killed.
#[cfg(unix)]
const GRACE: Duration = Duration::from_secs(1);

pub(crate) struct Command<'a> {
    pub program: &'a OsString,
    pub arguments: &'a [OsString],
    pub timeout: Option<Duration>,
    /// Whether the command's output goes to standard error, and not nowhere.
    pub is_heard: bool,
    pub interrupted: &'a AtomicBool,
}

impl Command<'_> {
    /// The outcome for `items`, or none if the user interrupts the run.
    pub fn run(&self, items: &[&str]) -> Result<Option<Outcome>> {
        if self.is_interrupted() {
            return Ok(None);
        }
        let mut child = self.start(items).map_err(|error| self.cannot_start(&error))?;
        self.wait(&mut child).map_err(Error::io("wait for", self.program.as_ref()))
    }

    fn start(&self, items: &[&str]) -> io::Result<Child> {
        let mut command = std::process::Command::new(self.program);
        for argument in self.arguments {
            if argument == PLACEHOLDER {
                command.args(items)
            } else {
                command.arg(argument)
            };
        }
        let output = || if self.is_heard { io::stderr().into() } else { Stdio::null() };
        command.env("BOOLEARN_ITEMS", items.join("\n"));
        command.stdin(Stdio::null()).stdout(output()).stderr(output());
        #[cfg(unix)]
        std::os::unix::process::CommandExt::process_group(&mut command, 0);
        command.spawn()
    }

    fn wait(&self, child: &mut Child) -> io::Result<Option<Outcome>> {
        let start = Instant::now();
        loop {
            let left = self.timeout.map_or(GLANCE, |limit| limit.saturating_sub(start.elapsed()));
            if let Some(status) = child.wait_timeout(left.min(GLANCE))? {
                return Ok(self.outcome(status));
            }
            if left.is_zero() || self.is_interrupted() {
                end(child)?;
                return Ok(left.is_zero().then_some(Outcome::Timeout));
            }
        }
    }

    fn outcome(&self, status: ExitStatus) -> Option<Outcome> {
        match status.code() {
            Some(0) => return Some(Outcome::Pass),
            Some(UNTESTABLE) => return Some(Outcome::Untestable),
            Some(_) => {}
            // A shutdown signals every process, and may have reached the command first.
            None => std::thread::sleep(GLANCE),
        }
        (!self.is_interrupted()).then_some(Outcome::Fail)
    }

    fn is_interrupted(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    fn cannot_start(&self, error: &io::Error) -> Diagnostic {
        let cannot_start = format!("cannot start `{}`", self.program.display());
        if error.kind() == ErrorKind::NotFound
            && let Some(line) = shebang(self.program.as_ref())
        {
            let cause = format!("the interpreter in its first line, {}, is missing", shown(&line));
            let help = match line.ends_with('\r') {
                true => "the script has Windows line ends; save it with Unix ones",
                false => "name an interpreter that exists, as in `#!/bin/sh`",
            };
            return Diagnostic::new(format!("{cannot_start}: {cause}")).help(help);
        }
        let help = match error.kind() {
            ErrorKind::ArgumentListTooLong => {
                "the items are too long for the system; give short names, and let a script expand them"
            }
            _ => "no shell is involved: give a program and its arguments, or `sh -c '…' sh {}`",
        };
        Diagnostic::new(format!("{cannot_start}: {error}")).help(help)
    }
}

/// The `#!` line of `program`, if it is a script. A bare name is looked up in `PATH`.
fn shebang(program: &Path) -> Option<String> {
    let file = if program.components().count() > 1 {
        File::open(program).ok()
    } else {
        let path = std::env::var_os("PATH")?;
        std::env::split_paths(&path).find_map(|folder| File::open(folder.join(program)).ok())
    };
    let mut start = Vec::new();
    file?.take(256).read_to_end(&mut start).ok()?;
    let start = String::from_utf8_lossy(&start);
    start.split('\n').next().filter(|line| line.starts_with("#!")).map(str::to_owned)
}

/// Asks the command's process group to end, and then kills what is left of it.
#[cfg(unix)]
fn end(child: &mut Child) -> io::Result<()> {
    use rustix::process::{Pid, Signal, kill_process_group};

    // Signalling fails only when nobody is left to be signalled.
    let group = Pid::from_child(child);
    let _ = kill_process_group(group, Signal::TERM);
    child.wait_timeout(GRACE)?;
    let _ = kill_process_group(group, Signal::KILL);
    // In case that the command has moved to another group.
    child.kill()?;
    child.wait().map(drop)
}

#[cfg(not(unix))]
fn end(child: &mut Child) -> io::Result<()> {
    child.kill()?;
    child.wait().map(drop)
}
