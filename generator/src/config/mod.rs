//! The configuration of a run: a user's file, the embedded profile, or one over the other.

mod file;
mod migration;
mod settings;
mod subjects;
#[cfg(test)]
mod tests;
mod values;

use std::collections::BTreeMap;
use std::fmt::Display;
use std::path::Path;

use self::file::{ConfigFile, Origin};
pub use self::settings::*;
pub use self::subjects::*;
use crate::diagnostic::{Diagnostic, Error};
use crate::document::Overlay;
use crate::text::Speller;

#[derive(Debug, Default)]
pub struct Config {
    pub settings: Settings,
    /// The file's name, for diagnostics.
    pub file: String,
    pub overlays: Vec<Overlay>,
    /// The code of each extension, by the extension's name.
    pub extension_sources: BTreeMap<String, String>,
    pub subjects: Subjects,
    /// The profile's pins for types and methods. They are apart from the user's, in `settings`, since
    /// they give way to the lock.
    pub profile_pins: Names,
    /// From an operation's id today to the one that the settings were written for.
    pub written_ids: BTreeMap<String, String>,
    /// The settings of the user's own file.
    own: toml::Table,
}

impl Config {
    /// Whether the user's own file has the setting at these keys. The profile serves partial
    /// documents too, so only a user's own settings are expected to match.
    pub fn is_own(&self, keys: &[&str]) -> bool {
        keys.split_first().is_some_and(|(first, rest)| {
            let top = self.own.get(*first);
            rest.iter()
                .fold(top, |value, key| value?.get(key))
                .is_some()
        })
    }

    /// An error or a warning about the setting at `key`.
    pub fn diagnostic(&self, key: impl Display, message: impl Display) -> Diagnostic {
        Diagnostic::new(&self.file, key, message)
    }

    /// A warning if the subject of a pin in `names.TABLE` got another name.
    pub fn unmet_pin(
        &self,
        table: &str,
        key: &str,
        pin: Option<&String>,
        name: &str,
    ) -> Option<Diagnostic> {
        let pin = pin.filter(|pin| *pin != name)?;
        let message = format!("`{pin}` is reserved or taken, so the name is `{name}`");
        Some(self.diagnostic(format!("names.{table}.{key:?}"), message))
    }

    pub fn speller(&self) -> Speller {
        Speller::new(&self.settings.names.words)
    }
}

/// The files of a configuration, as they were written: the profile, the user's, or both.
pub struct Layers<'a> {
    profile: Option<ConfigFile<'a>>,
    own: Option<ConfigFile<'a>>,
    pub subjects: Subjects,
}

impl<'a> Layers<'a> {
    /// Reads the file at `path`. Without one, the profile applies if the title says that the document
    /// is Infobip's.
    pub fn read(path: Option<&'a Path>, document_title: &str) -> Result<Self, Error> {
        let mut own = path.map(Origin::Disk).map(ConfigFile::read).transpose()?;
        let profile = match &own {
            Some(own) if !own.extends_profile => None,
            _ => Some(ConfigFile::read(Origin::Profile)?),
        };
        let profile = profile.filter(|it| own.is_some() || it.applies_to(document_title));
        if let Some(own) = &mut own {
            let renamed = profile
                .as_ref()
                .map(|file| file.companion("migration.toml"));
            migration::migrate(&mut own.table, &renamed.transpose()?.unwrap_or_default());
        }
        let subjects = profile.as_ref().map(|file| file.companion("subjects.toml"));
        let subjects = subjects.transpose()?.unwrap_or_default();
        Ok(Self {
            profile,
            own,
            subjects,
        })
    }

    /// Whether some table of the user's own file has this key.
    pub fn has_own_key(&self, key: &str) -> bool {
        fn has(table: &toml::Table, key: &str) -> bool {
            let mut inner = table.values().filter_map(toml::Value::as_table);
            let chosen = table.get("only_operations").and_then(toml::Value::as_array);
            let mut named = chosen.into_iter().flatten().chain(table.get("successor"));
            table.contains_key(key)
                || named.any(|it| it.as_str() == Some(key))
                || inner.any(|it| has(it, key))
        }
        self.own.as_ref().is_some_and(|it| has(&it.table, key))
    }

    /// One configuration, in the words of today's document.
    pub fn combine(self, renames: &Renames) -> Result<Config, Error> {
        let has_own = self.own.is_some();
        let profile_pins = match &self.profile {
            Some(file) => file.settings(renames.settings(file.companion("names.toml")?))?,
            None => Names::default(),
        };
        let mut layers: Vec<_> = self.profile.into_iter().chain(self.own).collect();
        for layer in &mut layers {
            layer.table = renames.settings(std::mem::take(&mut layer.table));
        }
        let Some(top) = layers.last() else {
            return Ok(Config::default());
        };
        let written_ids = renames
            .ids
            .iter()
            .map(|(old, new)| (new.clone(), old.clone()));
        Ok(Config {
            subjects: self.subjects,
            profile_pins,
            written_ids: written_ids.collect(),
            own: if has_own {
                top.table.clone()
            } else {
                toml::Table::new()
            },
            ..combine(&layers, top, renames)?
        })
    }
}

/// Dependencies of the runtime that an extension may list too, since a configuration can be older
/// than the runtime's need for them. The extension then shares the runtime's.
const ADOPTED_DEPENDENCIES: [&str; 5] =
    ["flate2", "h2", "http-body", "tower-layer", "tower-service"];

/// Faults are blamed on `own`, the last of the `layers`.
fn combine(layers: &[ConfigFile], own: &ConfigFile, renames: &Renames) -> Result<Config, Error> {
    let mut table = toml::Table::new();
    for layer in layers {
        merge(&mut table, &layer.table);
    }
    let mut settings: Settings = own.settings(table)?;
    for extension in settings.extensions.values_mut() {
        let is_adopted = |name: &str| ADOPTED_DEPENDENCIES.contains(&&*name.replace('_', "-"));
        extension.dependencies.retain(|name, _| !is_adopted(name));
    }

    let bad_values = values::faults(&settings).into_iter();
    let mut faults: Vec<_> = bad_values
        .map(|(key, cause)| own.fault(key, cause))
        .collect();
    let mut overlays = Vec::new();
    for overlay in layers.iter().flat_map(|layer| layer.overlays(renames)) {
        match overlay {
            Ok(overlay) => overlays.push(overlay),
            Err(error) => faults.extend_from_slice(error.diagnostics()),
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
        return Err(Error::new(faults));
    }
    Ok(Config {
        settings,
        file: own.name(),
        overlays,
        extension_sources,
        ..Config::default()
    })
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
