//! Configs: TOML files whose every value remembers its place, so that errors can quote it.

mod figure;
mod grid;
mod item;
mod overrides;
mod range;
mod read;
mod settings;

use std::cell::RefCell;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use sha2::{Digest, Sha256};

pub(crate) use grid::Grid;
pub(crate) use item::{Data, Item};
pub(crate) use settings::Settings;

use crate::input::Input;
use crate::{Error, Result};

/// The keys that every kind has, and that cannot be swept.
const FRAME_KEYS: &[&str] = &["kind", "title", "plot", "sweep", "paired"];

/// A config file, with the changes of `--set` made.
pub(crate) struct Config {
    path: PathBuf,
    name: String,
    root: Item,
    overrides: Vec<String>,
    /// The files that the settings have named so far, in the order of first use.
    files: RefCell<Vec<(PathBuf, Arc<Input>)>>,
    /// The defaults that cells have taken so far. `None` where they differ between cells.
    defaults: RefCell<BTreeMap<&'static str, Option<Data>>>,
}

impl Config {
    /// Reads the config at `path` and makes each change `KEY=VALUE` of `overrides`.
    pub fn load(path: &Path, overrides: &[String]) -> Result<Self> {
        let mut root = Item::parse(Arc::new(Input::read(path)?))?;
        let overrides = overrides.iter().map(|change| overrides::apply(&mut root, change));
        let overrides = overrides.collect::<Result<_>>()?;
        let name = path.file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if name.trim_matches('.').is_empty() {
            return Err(Error::input(format!("{} cannot name a results folder", path.display())));
        }
        let (files, defaults) = Default::default();
        Ok(Self { path: path.to_owned(), name, root, overrides, files, defaults })
    }

    #[cfg(test)]
    pub fn from_text(text: &str) -> Self {
        let file = tempfile::NamedTempFile::new().unwrap();
        std::fs::write(&file, text).unwrap();
        Self::load(file.path(), &[]).unwrap()
    }

    /// The name of the experiment, and so of its results folder.
    pub fn name(&self) -> &str {
        &self.name
    }

    pub fn file_name(&self) -> String {
        self.path.file_name().unwrap_or_default().to_string_lossy().into_owned()
    }

    /// Each `--set` as `KEY=VALUE`, fit to be stored.
    pub fn overrides(&self) -> &[String] {
        &self.overrides
    }

    /// The value of a top-level key.
    pub fn get(&self, key: &str) -> Option<&Item> {
        self.root.get(key)
    }

    /// The whole file, as a table.
    pub fn root(&self) -> &Item {
        &self.root
    }

    /// The one of `kinds` that the key `kind` names.
    pub fn kind<T: Copy>(&self, kinds: &[(&str, T)]) -> Result<T> {
        match self.get("kind") {
            Some(kind) => kind.choice(kinds),
            None => Err(self.root.lacks("kind").help("start with `kind = \"curve\"`").into()),
        }
    }

    pub fn title(&self) -> Result<String> {
        self.get("title").map_or(Ok(self.name.clone()), Item::word)
    }

    /// The settings as written, with the defaults that all cells share. It is itself a config.
    pub fn resolved(&self) -> toml::Table {
        let mut table = self.root.to_table();
        for (key, default) in self.defaults.borrow().iter() {
            table.extend(default.as_ref().map(|data| ((*key).to_owned(), data.to_toml())));
        }
        table
    }

    /// The SHA-256 of each input file that the settings have named, beside its name.
    pub fn inputs(&self) -> Vec<(String, String)> {
        let describe = |(path, input): &(PathBuf, Arc<Input>)| {
            let name = path.file_name().unwrap_or_default().to_string_lossy().into_owned();
            (name, hex::encode(Sha256::digest(&input.text)))
        };
        self.files.borrow().iter().map(describe).collect()
    }

    /// All that decides the table. Stored work may be reused only under an equal identity.
    pub fn identity(&self) -> toml::Table {
        let mut identity = self.resolved();
        identity.retain(|key, _| !["title", "plot"].contains(&key));
        if let Some(toml::Value::Table(sweep)) = identity.remove("sweep") {
            identity.insert("order of axes".into(), Vec::from_iter(sweep.keys().cloned()).into());
            identity.extend(sweep.into_iter().map(|(key, axis)| (format!("sweep.{key}"), axis)));
        }
        let contents: Vec<_> = self.inputs().into_iter().map(|(_, digest)| digest).collect();
        identity.insert("content of input files".into(), contents.into());
        BTreeMap::from_iter(identity).into_iter().collect()
    }

    /// Whether the setting `key` is left to its default.
    pub fn has_default(&self, key: &str) -> bool {
        self.defaults.borrow().contains_key(key)
    }

    /// The file that `item` names, relative to the config. Each is read once.
    pub fn file(&self, item: &Item) -> Result<Arc<Input>> {
        let path = self.path.with_file_name("").join(item.text()?);
        let mut files = self.files.borrow_mut();
        if let Some((_, input)) = files.iter().find(|(known, _)| *known == path) {
            return Ok(Arc::clone(input));
        }
        let input = Arc::new(Input::read(&path).map_err(|error| match error {
            Error::Io { .. } => item.error(error).help("a path is relative to the config").into(),
            other => other,
        })?);
        files.push((path, Arc::clone(&input)));
        Ok(input)
    }
}
