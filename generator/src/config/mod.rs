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

use self::file::{ConfigFile, is_for_profile};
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
        let mut keys = keys.iter();
        let top = keys.next().and_then(|first| self.own.get(*first));
        keys.fold(top, |at, key| at?.get(key)).is_some()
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
#[derive(Default)]
pub struct Layers {
    profile: Option<ConfigFile>,
    own: Option<ConfigFile>,
    pub subjects: Subjects,
}

impl Layers {
    /// Reads the file at `path`. Without one, the profile applies if the title says that the document
    /// is Infobip's.
    pub fn read(path: Option<&Path>, title: &str) -> Result<Self, Error> {
        let (mut layers, mut renamed) = (Self::default(), toml::Table::new());
        layers.own = path.map(|_| ConfigFile::read(path)).transpose()?;
        if (layers.own.as_ref()).map_or(is_for_profile(title), |own| own.header.extends.is_some()) {
            let profile = layers.profile.insert(ConfigFile::read(None)?);
            layers.subjects = profile.companion("subjects.toml")?;
            renamed = profile.companion("migration.toml")?;
        }
        if let Some(own) = &mut layers.own {
            migration::migrate(&mut own.table, &renamed);
        }
        Ok(layers)
    }

    /// Whether some table of the user's own file has this key.
    pub fn has_own_key(&self, key: &str) -> bool {
        fn has(table: &toml::Table, key: &str) -> bool {
            let mut inner = table.values().filter_map(toml::Value::as_table);
            let chosen = table.get("only_operations").and_then(toml::Value::as_array);
            let mut named = chosen.into_iter().flatten().chain(table.get("successor"));
            table.contains_key(key)
                || named.any(|name| name.as_str() == Some(key))
                || inner.any(|table| has(table, key))
        }
        self.own.as_ref().is_some_and(|own| has(&own.table, key))
    }

    /// One configuration, in the words of today's document.
    pub fn combine(mut self, renames: &Renames) -> Result<Config, Error> {
        let (mut config, mut table) = (Config::default(), toml::Table::new());
        for layer in self.profile.iter_mut().chain(&mut self.own) {
            layer.table = renames.settings(std::mem::take(&mut layer.table));
            merge(&mut table, &layer.table);
        }
        let layers: Vec<_> = self.profile.iter().chain(&self.own).collect();
        // The profile is tested, so any fault is that of the file on top.
        let Some(top) = layers.last() else {
            return Ok(config);
        };
        config.settings = top.settings(table.clone())?;
        let bad_values = values::faults(&config.settings, &table).into_iter();
        let mut faults: Vec<_> = bad_values.map(|(key, why)| top.fault(key, why)).collect();
        for overlay in layers.iter().flat_map(|layer| layer.overlays(renames)) {
            let note = |error: Error| faults.extend_from_slice(error.diagnostics());
            config.overlays.extend(overlay.map_err(note));
        }
        for name in config.settings.extensions.keys() {
            let source = (layers.iter().rev()).find_map(|layer| layer.extension_source(name));
            let missing = || top.fault(format!("extensions.{name}"), "an extension needs a `file`");
            match source.unwrap_or_else(|| Err(missing())) {
                Ok(source) => drop(config.extension_sources.insert(name.clone(), source)),
                Err(fault) => faults.push(fault),
            }
        }
        Error::if_any(faults)?;
        if let Some(file) = &self.profile {
            config.profile_pins = file.settings(renames.settings(file.companion("names.toml")?))?;
        }
        let ids = renames.ids.clone().into_iter();
        config.written_ids = ids.map(|(old, new)| (new, old)).collect();
        config.file = top.path.display().to_string();
        config.subjects = self.subjects;
        config.own = self.own.unwrap_or_default().table;
        Ok(config)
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
