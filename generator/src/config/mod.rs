//! The configuration of a run: a user's file, the embedded profile, or one over the other.

mod file;
mod settings;
mod suggest;
#[cfg(test)]
mod tests;

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use self::file::{ConfigFile, Origin};
pub use self::settings::*;
pub use self::suggest::suggest;
use crate::diagnostic::Error;
use crate::document::Overlay;

#[derive(Debug, Default)]
pub struct Config {
    pub settings: Settings,
    /// The file's name, for diagnostics.
    pub file: String,
    pub overlays: Vec<Overlay>,
    /// The code of each extension, by the extension's name.
    pub extension_sources: BTreeMap<String, String>,
    /// Whether this is the embedded profile and nothing else.
    pub is_profile: bool,
    /// The keys and strings, at any depth, of the user's own file.
    own_words: BTreeSet<String>,
}

impl Config {
    /// Whether only the profile mentions this word, such as the id of an operation.
    pub fn is_inherited(&self, key: &str) -> bool {
        self.is_profile || !self.own_words.contains(key)
    }
}

/// Reads the file at `path`. Without one, the profile applies if the title says that the document
/// is Infobip's.
pub fn load(path: Option<&Path>, document_title: &str) -> Result<Config, Error> {
    let Some(path) = path else {
        let profile = ConfigFile::read(Origin::Profile)?;
        if !profile.applies_to(document_title) {
            return Ok(Config::default());
        }
        return Ok(Config {
            is_profile: true,
            ..combine(None, profile)?
        });
    };
    let own = ConfigFile::read(Origin::Disk(path))?;
    let base = own
        .extends_profile
        .then(|| ConfigFile::read(Origin::Profile))
        .transpose()?;
    combine(base, own)
}

fn combine(base: Option<ConfigFile>, own: ConfigFile) -> Result<Config, Error> {
    let layers: Vec<_> = base.iter().chain([&own]).collect();
    let mut table = toml::Table::new();
    for layer in &layers {
        merge(&mut table, &layer.table);
    }
    let settings: Settings = own.settings(table)?;

    let mut faults = Vec::new();
    let mut overlays = Vec::new();
    for overlay in layers.iter().flat_map(|layer| layer.overlays()) {
        match overlay {
            Ok(overlay) => overlays.push(overlay),
            Err(error) => faults.extend(error.0),
        }
    }
    let mut extension_sources = BTreeMap::new();
    for name in settings.extensions.keys() {
        match layers
            .iter()
            .rev()
            .find_map(|layer| layer.extension_source(name))
        {
            Some(Ok(source)) => drop(extension_sources.insert(name.clone(), source)),
            Some(Err(fault)) => faults.push(fault),
            None => {
                faults.push(own.fault(format!("extensions.{name}"), "an extension needs a `file`"))
            }
        }
    }
    if !faults.is_empty() {
        return Err(Error(faults));
    }
    Ok(Config {
        settings,
        file: own.name(),
        overlays,
        extension_sources,
        is_profile: false,
        own_words: words_in(own.table.into()),
    })
}

fn words_in(value: toml::Value) -> BTreeSet<String> {
    match value {
        toml::Value::String(text) => [text].into(),
        toml::Value::Array(items) => items.into_iter().flat_map(words_in).collect(),
        toml::Value::Table(table) => table
            .into_iter()
            .flat_map(|(key, value)| words_in(value).into_iter().chain([key]))
            .collect(),
        _ => BTreeSet::new(),
    }
}

/// Tables are merged key by key. Any other value replaces the one under it.
fn merge(base: &mut toml::Table, over: &toml::Table) {
    for (key, value) in over {
        match (base.get_mut(key), value) {
            (Some(toml::Value::Table(base)), toml::Value::Table(over)) => merge(base, over),
            _ => drop(base.insert(key.clone(), value.clone())),
        }
    }
}
