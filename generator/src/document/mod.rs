//! From files to a [`Document`]: read JSON or YAML, apply overlays, follow references, and read
//! OpenAPI 3.0, 3.1 and 3.2 as one dialect.
//!
//! `openapiv3` parses the plain fields of one object at a time, without the objects inside it. That
//! gives every fault a place, and keeps the time linear in the nesting. A flaw costs the smallest
//! thing around it and gives a warning, as does any key that nothing reads.

mod body;
mod chains;
mod dialect;
mod endpoint;
mod examples;
mod files;
mod index;
mod key;
mod limits;
mod naming;
mod node;
mod overlay;
mod parameter;
mod parsed;
mod path_template;
mod pointer;
mod reader;
mod requests;
mod schema;
mod service;
mod shape;
mod syntax;
#[cfg(test)]
mod tests;
mod tree;
mod unread;
mod widen;
mod yaml;

use std::path::{Path, PathBuf};

use serde_json::Value;

pub use self::key::Key;
#[cfg(feature = "fetch")]
pub use self::limits::MAX_BYTES;
pub use self::node::NodeId;
pub use self::overlay::Overlay;
pub use self::parsed::*;
pub use self::pointer::{pointer_to, push_token};
pub use self::requests::{Member, Members, RequestValue, Rule, Written};
pub use self::syntax::read_text;
use self::{files::Files, reader::Reader};
use crate::diagnostic::{Diagnostic, Error};

/// An OpenAPI 3 document as it was written, before any overlay.
#[derive(Debug)]
pub struct Source {
    path: PathBuf,
    root: Value,
    warnings: Vec<Diagnostic>,
}

/// Reads a file and checks that it is an OpenAPI 3.0, 3.1 or 3.2 document.
pub fn read(path: &Path) -> Result<Source, Error> {
    Source::new(path, &syntax::read_bytes(path)?)
}

impl Source {
    /// The document in `bytes`. Messages name `path`, and references start from its folder.
    pub fn new(path: &Path, bytes: &[u8]) -> Result<Self, Error> {
        let name = path.display().to_string();
        let mut warnings = Vec::new();
        let root = syntax::parse(&name, &syntax::decode(&name, bytes)?, &mut warnings)?;
        check_version(&name, &root)?;
        Ok(Self {
            path: path.to_owned(),
            root,
            warnings,
        })
    }

    pub fn root(&self) -> &Value {
        &self.root
    }

    /// `info.title`, or nothing.
    pub fn title(&self) -> &str {
        self.root["info"]["title"].as_str().unwrap_or_default()
    }

    /// Applies the overlays in order, and parses the result.
    #[cfg(test)]
    pub fn parse<'o>(
        self,
        overlays: impl IntoIterator<Item = &'o Overlay>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Document, Error> {
        Ok(self.parse_keeping(overlays, warnings)?.0)
    }

    /// The same, and also gives the files that were parsed.
    pub fn parse_keeping<'o>(
        mut self,
        overlays: impl IntoIterator<Item = &'o Overlay>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<(Document, Written), Error> {
        warnings.append(&mut self.warnings);
        let (mut unmatched, mut overlaid) = (Vec::new(), Vec::new());
        for overlay in overlays {
            overlaid.extend(overlay.apply(&mut self.root, warnings, &mut unmatched)?);
        }
        let files = Files::gather(&self.path, self.root, warnings)?;
        let document = Reader::new(&files).document(warnings);
        let document = Document {
            unmatched,
            ..document?
        };
        Ok((document, Written::new(files, overlaid)))
    }
}

fn check_version(name: &str, root: &Value) -> Result<(), Diagnostic> {
    let fault = |place, message: &str| Err(Diagnostic::new(name, place, message));
    let version = match &root["openapi"] {
        Value::String(text) => text.trim().to_owned(),
        Value::Null if root.get("swagger").is_some() => {
            return fault(
                "/swagger",
                "this is a Swagger 2 document; convert it to OpenAPI 3 first, for example with `npx swagger2openapi old.json --outfile new.json`",
            );
        }
        Value::Null if root.get("overlay").is_some() => {
            return fault(
                "/overlay",
                "this is an overlay, not an OpenAPI document; pass it with --overlay",
            );
        }
        Value::Null => {
            return fault(
                "",
                "this is not an OpenAPI document: it has no `openapi` key",
            );
        }
        other => other.to_string(),
    };
    let mut numbers = version.split('.');
    if !matches!(
        (numbers.next(), numbers.next()),
        (Some("3"), None | Some("0" | "1" | "2"))
    ) {
        return fault(
            "/openapi",
            &format!("OpenAPI {version} is not supported; only 3.0, 3.1 and 3.2 are"),
        );
    }
    if ["paths", "webhooks", "components"]
        .iter()
        .all(|key| root[key].is_null())
    {
        return fault(
            "",
            "the document has no `paths`, `webhooks` or `components`; is the file cut off?",
        );
    }
    Ok(())
}
