//! `--set KEY=VALUE`.

use std::sync::Arc;

use super::{Data, Item};
use crate::input::Input;
use crate::{Error, Result};

/// Makes one change to the config `root`, and returns the change as results store it.
///
/// A setting has one home, so `m=5` changes `sweep.m` where that exists, and `sweep.k=[1,2]`
/// takes the place of a top-level `k`. An empty value removes the key.
pub(super) fn apply(root: &mut Item, change: &str) -> Result<String> {
    let Some((key, value)) = change.split_once('=') else {
        return Err(Error::input(format!("--set takes KEY=VALUE, and `{change}` has no `=`")));
    };
    let parse = |text: String| Item::parse(Arc::new(Input::new("--set", text)));
    let mut path: Vec<Item> = descend(&parse(format!("{key}=0"))?).cloned().collect();
    let value = value.trim();
    // A shell strips quotes, so a value that is not TOML is taken as a string.
    let tree = parse(change.to_owned()).or_else(|error| {
        if value.starts_with(['[', '{', '"', '\'']) {
            return Err(error);
        }
        parse(format!("{key}={}", toml::Value::from(value)))
    })?;
    let Some(leaf) = path.pop().and_then(|_| descend(&tree).nth(path.len()).cloned()) else {
        return Err(Error::input(format!("--set takes KEY=VALUE, and `{change}` has no key")));
    };
    let stored = if value.is_empty() { String::new() } else { leaf.to_toml().to_string() };

    let first = path.first().unwrap_or(&leaf).key.clone();
    if let Some(sweep) = root.get("sweep").filter(|sweep| sweep.get(&first).is_some()) {
        path.insert(0, sweep.with(Data::Table(Vec::new())));
    } else if *first == *"sweep" && path.len() == 1 {
        put(root, &[], &leaf.key, None)?;
    }
    put(root, &path, &leaf.key.clone(), Some(leaf).filter(|_| !value.is_empty()))?;
    Ok(format!("{}={stored}", key.trim()))
}

/// The first entry of `table`, the first entry of that, and so on.
fn descend(table: &Item) -> impl Iterator<Item = &Item> {
    std::iter::successors(Some(table), |item| item.entries().ok()?.first()).skip(1)
}

/// Sets or removes `key` in the table that `path` leads to, making tables on the way.
fn put(table: &mut Item, path: &[Item], key: &str, value: Option<Item>) -> Result<()> {
    let Data::Table(entries) = &mut table.data else {
        return Err(table.error(format!("--set needs `{}` to be a table", table.key)).into());
    };
    let next = path.first().map_or(key, |step| &step.key);
    let found = entries.iter().position(|entry| *entry.key == *next);
    if let Some((step, rest)) = path.split_first() {
        let at = found.unwrap_or_else(|| {
            entries.push(step.with(Data::Table(Vec::new())));
            entries.len() - 1
        });
        return put(&mut entries[at], rest, key, value);
    }
    let replaced = found.map_or(entries.len()..entries.len(), |at| at..at + 1);
    entries.splice(replaced, value);
    Ok(())
}
