//! A scratch folder in which to run the program.

use std::collections::BTreeMap;
use std::fs;
use std::path::PathBuf;
use std::process::{Command, Output};

use runner::{Config, Learners, Options, Results, Value, run_config};
use sha2::{Digest, Sha256};

pub struct Sandbox(tempfile::TempDir);

impl Sandbox {
    pub fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
        self
    }

    pub fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// Each file in `folder`, by name, with a hash of its bytes.
    pub fn files(&self, folder: &str) -> BTreeMap<String, String> {
        let entries = fs::read_dir(self.path(folder)).unwrap().map(Result::unwrap);
        let hash = |path| hex::encode(Sha256::digest(fs::read(path).unwrap()));
        entries
            .map(|entry| (entry.file_name().into_string().unwrap(), hash(entry.path())))
            .collect()
    }

    /// The rows of a CSV file, each by column name.
    pub fn rows(&self, name: &str) -> Vec<BTreeMap<String, String>> {
        csv::Reader::from_path(self.path(name)).unwrap().deserialize().map(Result::unwrap).collect()
    }

    /// The numbers in one column of a CSV file.
    pub fn column(&self, name: &str, column: &str) -> Vec<f64> {
        self.rows(name).iter().map(|row| row[column].parse().unwrap()).collect()
    }

    pub fn command(&self, args: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_boolearn"));
        command.args(args).current_dir(self.0.path());
        command
    }

    /// Runs the program and asserts its exit status.
    #[track_caller]
    pub fn exits(&self, status: i32, args: &[&str]) -> Output {
        let output = self.command(args).output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{args:?}: {output:?}");
        output
    }

    /// The standard output of a run that succeeds.
    #[track_caller]
    pub fn succeeds(&self, args: &[&str]) -> String {
        String::from_utf8(self.exits(0, args).stdout).unwrap()
    }

    /// The object that a successful run with `--json` among `args` prints.
    #[track_caller]
    pub fn json(&self, args: &[&str]) -> serde_json::Value {
        serde_json::from_str(&self.succeeds(args)).unwrap()
    }

    /// Asserts exit status 2 and a message that holds each of `words`.
    #[track_caller]
    pub fn refuses(&self, args: &[&str], words: &[&str]) {
        let message = String::from_utf8(self.exits(2, args).stderr).unwrap();
        for word in words {
            assert!(message.contains(word), "{args:?}: no {word:?} in:\n{message}");
        }
    }
}

/// The results of a curve with `settings`, from the library.
#[track_caller]
pub fn run_curve(settings: &str) -> Results {
    let config = Config::parse("c", &format!("kind = 'curve'\n{settings}")).unwrap();
    run_config(&config, &Learners::default(), Options::default()).unwrap()
}

/// The numbers in a column of `results`, with NaN for an empty cell.
#[track_caller]
pub fn column(results: &Results, name: &str) -> Vec<f64> {
    let number = |value: &Value| value.number().unwrap_or(f64::NAN);
    results.table().column(name).unwrap().map(number).collect()
}
