//! One configuration file, and the files that it names.

use std::fmt::Display;
use std::path::Path;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use toml::Table;

use super::Renames;
use crate::diagnostic::{Diagnostic, Error};
use crate::document::{Overlay, read_text};
use crate::embedded;
use crate::text::suggest;

const VERSION: i64 = 1;
const PROFILE: &str = "infobip";
const PROFILE_FILE: &str = "profile.toml";

/// The keys that are about the file itself, and so are not among the settings.
const HEADER_KEYS: [&str; 4] = ["version", "extends", "overlays", "applies_to_title"];

#[derive(Default, Deserialize)]
#[serde(default)]
struct Header {
    version: Option<i64>,
    extends: Option<String>,
    overlays: Vec<String>,
    applies_to_title: Option<String>,
}

#[derive(Clone, Copy)]
pub enum Origin<'a> {
    Profile,
    Disk(&'a Path),
}

pub struct ConfigFile<'a> {
    origin: Origin<'a>,
    header: Header,
    pub extends_profile: bool,
    /// The settings, not yet checked.
    pub table: Table,
}

impl<'a> ConfigFile<'a> {
    pub fn read(origin: Origin<'a>) -> Result<Self, Error> {
        let mut file = Self {
            origin,
            header: Header::default(),
            extends_profile: false,
            table: Table::new(),
        };
        let text = match origin {
            Origin::Profile => file.beside(PROFILE_FILE)?.1,
            Origin::Disk(path) => read_text(path)?,
        };
        file.table = text.parse().map_err(|error: toml::de::Error| {
            let before = error
                .span()
                .and_then(|span| text.get(..span.start))
                .unwrap_or_default();
            let line = before.matches('\n').count() + 1;
            file.fault(
                format!("line {line}"),
                format!("invalid TOML: {}", error.message()),
            )
        })?;
        let header = HEADER_KEYS
            .iter()
            .filter_map(|key| file.table.remove_entry(*key))
            .collect();
        file.header = file.settings(header)?;

        if let Some(version) = file.header.version.filter(|version| *version != VERSION) {
            let cause =
                format!("version {version} is unknown; this generator reads version {VERSION}");
            return Err(file.fault("version", cause).into());
        }
        if let Some(name) = file.header.extends.as_ref().filter(|name| *name != PROFILE) {
            let cause = format!("there is no profile `{name}`; the only one is `{PROFILE}`");
            return Err(file.fault("extends", cause).into());
        }
        if matches!(origin, Origin::Disk(_)) && file.header.applies_to_title.is_some() {
            let cause = "only the built-in profile has this key; your file applies to any document";
            return Err(file.fault("applies_to_title", cause).into());
        }
        file.extends_profile = file.header.extends.is_some();
        Ok(file)
    }

    pub fn name(&self) -> String {
        match self.origin {
            Origin::Profile => format!("{PROFILE}/{PROFILE_FILE}"),
            Origin::Disk(path) => path.display().to_string(),
        }
    }

    pub fn fault(&self, key: impl Display, cause: impl Display) -> Diagnostic {
        Diagnostic::new(self.name(), key, cause)
    }

    /// Whether the title starts with the words of `applies_to_title`, in any case.
    pub fn applies_to(&self, title: &str) -> bool {
        self.header.applies_to_title.as_ref().is_some_and(|start| {
            let title = title.trim().to_lowercase();
            let rest = title.strip_prefix(&start.to_lowercase());
            rest.is_some_and(|rest| !rest.starts_with(char::is_alphanumeric))
        })
    }

    /// Reads a table, and blames this file for what is wrong in it.
    pub fn settings<T: DeserializeOwned>(&self, table: Table) -> Result<T, Diagnostic> {
        serde_path_to_error::deserialize(table).map_err(|error| {
            let is_top_level = error.path().iter().count() <= 1;
            let more_keys = if is_top_level { &HEADER_KEYS[..3] } else { &[] };
            self.fault(error.path(), explain(error.inner().message(), more_keys))
        })
    }

    /// Reads a TOML file beside this one.
    pub fn companion<T: DeserializeOwned>(&self, file: &str) -> Result<T, Diagnostic> {
        let (name, text) = self.beside(file)?;
        toml::from_str(&text).map_err(|cause| Diagnostic::new(name, "", cause))
    }

    pub fn overlays(&self, renames: &Renames) -> impl Iterator<Item = Result<Overlay, Error>> {
        self.header.overlays.iter().map(|file| {
            let found = self.beside(file);
            let (name, mut text) = found.map_err(|cause| self.fault("overlays", cause))?;
            let Origin::Profile = self.origin else {
                return Overlay::parse(&name, &text);
            };
            if !(renames.routes.is_empty() && renames.schemas.is_empty()) {
                let mut value =
                    serde_yaml::from_str(&text).map_err(|cause| self.fault("overlays", cause))?;
                renames.overlay(&mut value);
                text = value.to_string();
            }
            // The profile serves every product's document, and each has only some of the targets.
            Ok(Overlay::parse(&name, &text)?.lenient())
        })
    }

    /// The code of an extension, if it is this file that says where it is.
    pub fn extension_source(&self, name: &str) -> Option<Result<String, Diagnostic>> {
        let file = self
            .table
            .get("extensions")?
            .get(name)?
            .get("file")?
            .as_str()?;
        let source = self
            .beside(file)
            .map(|(_, source)| source.replace("\r\n", "\n"));
        Some(source.map_err(|cause| self.fault(format!("extensions.{name}.file"), cause)))
    }

    /// The name and text of a file, by its path from this one's folder.
    fn beside(&self, relative: &str) -> Result<(String, String), Diagnostic> {
        match self.origin {
            Origin::Profile => {
                let name = format!("{PROFILE}/{relative}");
                match embedded::profile().find(|(path, _)| *path == relative) {
                    Some((_, text)) => Ok((name, text.to_owned())),
                    None => Err(Diagnostic::new(name, "", "the profile has no such file")),
                }
            }
            Origin::Disk(path) => {
                let path = path.parent().unwrap_or(path).join(relative);
                Ok((path.display().to_string(), read_text(&path)?))
            }
        }
    }
}

/// Turns serde's "unknown field `a`, expected one of `b`, `c`" into a suggestion.
fn explain(message: &str, more_keys: &[&str]) -> String {
    let parts = message
        .strip_prefix("unknown field `")
        .and_then(|rest| rest.rsplit_once("`, expected"));
    let Some((key, expected)) = parts else {
        return message.to_owned();
    };
    let known: Vec<_> = expected
        .split('`')
        .skip(1)
        .step_by(2)
        .chain(more_keys.iter().copied())
        .collect();
    match suggest(key, known.iter().copied()) {
        Some(meant) => format!("unknown key `{key}`; did you mean `{meant}`?"),
        None if HEADER_KEYS.contains(&key) || ["products", "only_operations"].contains(&key) => {
            format!("unknown key `{key}`; it belongs at the top of the file, above the first table")
        }
        None => format!(
            "unknown key `{key}`; the keys here are `{}`",
            known.join("`, `")
        ),
    }
}
