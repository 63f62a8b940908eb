//! From files to a [`Document`]: read JSON or YAML, apply overlays, follow references, and read
//! OpenAPI 3.0, 3.1 and 3.2 as one dialect.
//!
//! Each kind of object is read by one `match` on its keys, whose last arm reports the unknown ones.
//! A flaw costs the smallest thing around it and gives a warning with its place.

mod body;
mod chains;
mod definitions;
mod endpoint;
mod examples;
mod files;
mod key;
mod lenient;
mod limits;
mod naming;
mod node;
mod overlay;
mod parameter;
mod parsed;
mod path_template;
mod pointer;
mod rare_keywords;
mod reference;
mod report;
mod rule;
mod schema;
mod service;
mod syntax;
#[cfg(test)]
mod tests;
mod tree;
mod values;
mod yaml;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use serde_json::Value;

use self::definitions::Definitions;
use self::files::Files;
pub use self::key::Key;
use self::lenient::as_text;
#[cfg(feature = "fetch")]
pub use self::limits::MAX_BYTES;
use self::node::Node;
pub use self::overlay::Overlay;
pub use self::parsed::*;
pub use self::pointer::{pointer_to, push_token};
use self::report::Report;
pub use self::syntax::read_text;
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
        if let Some((place, cause)) = why_unsupported(&root) {
            return Err(Diagnostic::new(name, place, cause).into());
        }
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
    pub fn parse<'o>(
        mut self,
        overlays: impl IntoIterator<Item = &'o Overlay>,
        warnings: &mut Vec<Diagnostic>,
    ) -> Result<Document, Error> {
        warnings.append(&mut self.warnings);
        let mut overlaid = BTreeMap::new();
        for overlay in overlays {
            overlay.apply(&mut self.root, &mut overlaid, warnings)?;
        }
        let files = Files::gather(&self.path, self.root, warnings)?;
        let report = Report::default();
        let mut document = read_document(&Node::top(&files, &report, &files.main));
        (document.size, document.overlaid) = (report.objects(), overlaid);
        // Freeing a large tree takes a third as long as reading it, and nothing waits for that.
        rayon::spawn(move || drop(files));
        report.finish(&document.file, warnings)?;
        Ok(document)
    }
}

fn read_document(root: &Node) -> Document {
    let mut document = service::service(root);
    let mut definitions = Definitions::new(root);
    document.endpoints = definitions.endpoints(root);
    let mut nodes = BTreeMap::new();
    while let Some((key, mut definition, node)) = definitions.pending.pop() {
        definition.schema = definitions.schema_in_place(&node);
        document.schemas.insert(key.clone(), definition);
        nodes.insert(key, node);
    }
    chains::check(&mut document.schemas, &nodes);

    // A YAML file that is cut off still parses, and shows only by how much it lacks.
    let dangling = root.report.findings.borrow().dangling.len();
    if dangling > 10 + document.schemas.len() / 10 && !document.file.ends_with(".json") {
        let message = format!("references to {dangling} places are dangling; is the file cut off?");
        root.fail(message);
    }
    document
}

/// The place and the cause, if `root` is no OpenAPI document of a version that can be read.
fn why_unsupported(root: &Value) -> Option<(&'static str, String)> {
    let version = as_text(&root["openapi"]).unwrap_or_default();
    let numbers: Vec<_> = version.trim().split('.').take(2).collect();
    let has = |key| !root[key].is_null();
    let cause = match numbers[..] {
        [""] if has("swagger") => {
            "this is a Swagger 2 document; convert it to OpenAPI 3 first, for example with `npx swagger2openapi old.json --outfile new.json`"
        }
        [""] if has("overlay") => {
            "this is an overlay, not an OpenAPI document; pass it with --overlay"
        }
        [""] => "this is not an OpenAPI document: it has no `openapi` key",
        ["3"] | ["3", "0" | "1" | "2"] => {
            let has_content = has("paths") || has("webhooks") || has("components");
            let cause =
                "the document has no `paths`, `webhooks` or `components`; is the file cut off?";
            return (!has_content).then(|| ("", cause.into()));
        }
        _ => &format!("OpenAPI {version} is not supported; only 3.0, 3.1 and 3.2 are"),
    };
    let mut versions = ["/openapi", "/swagger", "/overlay"].into_iter();
    let place = versions.find(|place| root.pointer(place).is_some());
    Some((place.unwrap_or_default(), cause.into()))
}
