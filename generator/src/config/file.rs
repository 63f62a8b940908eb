//! One configuration file, and the files that it names.

use std::fmt::Display;
use std::path::{Path, PathBuf};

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

/// The keys that are about the file itself, and so are not among the settings.
const HEADER_KEYS: [&str; 3] = ["version", "extends", "overlays"];

#[derive(Default, Deserialize)]
#[serde(default)]
pub struct Header {
    version: Option<i64>,
    pub extends: Option<String>,
    overlays: Vec<String>,
}

#[derive(Default)]
pub struct ConfigFile {
    pub path: PathBuf,
    /// Whether it and the files that it names are among the embedded ones, and not on disk.
    is_profile: bool,
    pub header: Header,
    /// The settings, not yet checked.
    pub table: Table,
}

/// Whether a document is the profile's: the first word of its title is the profile's name.
pub fn is_for_profile(title: &str) -> bool {
    let mut words = title.trim().split(|c: char| !c.is_alphanumeric());
    words.next().unwrap_or_default().to_lowercase() == PROFILE
}

impl ConfigFile {
    /// Without a path, it reads the profile.
    pub fn read(path: Option<&Path>) -> Result<Self, Diagnostic> {
        let mut file = Self {
            path: path.unwrap_or("infobip/profile.toml".as_ref()).into(),
            is_profile: path.is_none(),
            ..Self::default()
        };
        let text = file.text_of(&file.path)?;
        file.table = text.parse().map_err(|error: toml::de::Error| {
            let before = error.span().and_then(|span| text.get(..span.start));
            let line = before.unwrap_or_default().matches('\n').count() + 1;
            let cause = format!("invalid TOML: {}", error.message());
            file.fault(format!("line {line}"), cause)
        })?;
        let header = HEADER_KEYS.map(|key| file.table.remove_entry(key));
        file.header = file.settings(header.into_iter().flatten().collect())?;

        if let Some(version) = file.header.version.filter(|version| *version != VERSION) {
            let known = format!("this generator reads version {VERSION}");
            return Err(file.fault("version", format!("version {version} is unknown; {known}")));
        }
        if let Some(name) = file.header.extends.as_ref().filter(|name| *name != PROFILE) {
            let cause = format!("there is no profile `{name}`; the only one is `{PROFILE}`");
            return Err(file.fault("extends", cause));
        }
        Ok(file)
    }

    pub fn fault(&self, key: impl Display, cause: impl Display) -> Diagnostic {
        Diagnostic::new(self.path.display(), key, cause)
    }

    /// Reads a table, and blames this file for what is wrong in it.
    pub fn settings<T: DeserializeOwned>(&self, table: Table) -> Result<T, Diagnostic> {
        serde_path_to_error::deserialize(table).map_err(|error| {
            let is_top_level = error.path().iter().count() <= 1;
            self.fault(error.path(), explain(error.inner().message(), is_top_level))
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
            let (name, text) = found.map_err(|cause| self.fault("overlays", cause))?;
            // The profile serves every product's document, and each has only some of the targets.
            let adapter: &dyn Fn(&mut _) = &|root| renames.overlay(root);
            Overlay::parse(&name, &text, self.is_profile.then_some(adapter))
        })
    }

    /// The code of an extension, if it is this file that says where it is.
    pub fn extension_source(&self, name: &str) -> Option<Result<String, Diagnostic>> {
        let file = self.table.get("extensions")?.get(name)?.get("file")?;
        let source = (self.beside(file.as_str()?)).map(|(_, source)| source.replace("\r\n", "\n"));
        Some(source.map_err(|cause| self.fault(format!("extensions.{name}.file"), cause)))
    }

    /// The name and text of a file, by its path from this one's folder.
    fn beside(&self, relative: &str) -> Result<(String, String), Diagnostic> {
        let path = self.path.with_file_name(relative);
        Ok((path.display().to_string(), self.text_of(&path)?))
    }

    fn text_of(&self, path: &Path) -> Result<String, Diagnostic> {
        if !self.is_profile {
            return read_text(path);
        }
        let found = embedded::profile().find(|(file, _)| Path::new(PROFILE).join(file) == path);
        let missing = || Diagnostic::about(path, "the profile has no such file");
        Ok(found.ok_or_else(missing)?.1.into())
    }
}

/// Turns serde's "unknown field `a`, expected one of `b`, `c`" into a suggestion.
fn explain(message: &str, is_top_level: bool) -> String {
    let rest = message.strip_prefix("unknown field `");
    let Some((key, expected)) = rest.and_then(|rest| rest.rsplit_once("`, expected")) else {
        return message.to_owned();
    };
    let mut known: Vec<_> = expected.split('`').skip(1).step_by(2).collect();
    known.extend(HEADER_KEYS.iter().filter(|_| is_top_level));
    let cure = match suggest(key, known.iter().copied()) {
        Some(meant) => format!("did you mean `{meant}`?"),
        None if HEADER_KEYS.contains(&key) || ["products", "only_operations"].contains(&key) => {
            "it belongs at the top of the file, above the first table".into()
        }
        None => format!("the keys here are `{}`", known.join("`, `")),
    };
    format!("unknown key `{key}`; {cure}")
}
