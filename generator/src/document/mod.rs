//! From files to a [`Document`]: read JSON or YAML, apply overlays, follow references, and read
//! OpenAPI 3.0, 3.1 and 3.2 as one dialect.
//!
//! The reader of each kind of object takes the fields that it knows, and the others are reported.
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
use self::limits::MAX_OBJECTS;
#[cfg(feature = "fetch")]
pub use self::limits::{MAX_BYTES, MAX_MIB};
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
        let (name, mut warnings) = (path.display().to_string(), Vec::new());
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
        let document = read_document(&Node::top(&files, &report, &files.main), overlaid);
        // Freeing a large tree takes a third as long as reading it, and nothing waits for that.
        rayon::spawn(move || drop(files));
        report.finish(warnings).map(|()| document)
    }
}

fn read_document(root: &Node, overlaid: BTreeMap<String, usize>) -> Document {
    let (mut fields, mut definitions) = (root.fields(&[]), Definitions::new(root));
    let info = fields.take("info");
    let about = |key| info.get(key).text().unwrap_or_default();
    let document = Document {
        file: root.file.name.clone(),
        // Cargo hands the title to the compiler in an environment variable, which cannot hold a NUL.
        title: about("title").replace('\0', " "),
        version: about("version"),
        server: service::server(&fields.take("servers")),
        tags: service::tags(&fields.take("tags")),
        security_schemes: service::security_schemes(&fields.take("components")),
        endpoints: definitions.endpoints(&mut fields),
        schemas: definitions.read_all(),
        size: root.report.objects.get(),
        overlaid,
    };

    if !root.report.count(0) {
        root.fail(format!("there are more objects than the limit of {MAX_OBJECTS}, counting each use of a shared one, and long text as several"));
    }
    // A YAML file that is cut off still parses, and shows only by how much it lacks.
    let dangling = root.report.dangling.borrow().len();
    if dangling > 10 + document.schemas.len() / 10 && !document.file.ends_with(".json") {
        let message = format!("references to {dangling} places are dangling; is the file cut off?");
        root.fail(message);
    }
    document
}

/// Refuses what is no OpenAPI document of a version that can be read.
fn check_version(name: &str, root: &Value) -> Result<(), Diagnostic> {
    let version = as_text(&root["openapi"]).unwrap_or_default();
    let numbers: Vec<_> = version.trim().split('.').take(2).collect();
    let is_supported = matches!(numbers[..], ["3"] | ["3", "0" | "1" | "2"]);
    let has = |key| !root[key].is_null();
    let cause = if is_supported && (has("paths") || has("webhooks") || has("components")) {
        return Ok(());
    } else if is_supported {
        "the document has no `paths`, `webhooks` or `components`; is the file cut off?"
    } else if numbers != [""] {
        &format!("OpenAPI {version} is not supported; only 3.0, 3.1 and 3.2 are")
    } else if has("swagger") {
        "this is a Swagger 2 document; convert it to OpenAPI 3 first, for example with `npx swagger2openapi old.json --outfile new.json`"
    } else if has("overlay") {
        "this is an overlay, not an OpenAPI document; pass it with --overlay"
    } else {
        "this is not an OpenAPI document: it has no `openapi` key"
    };
    let mut versions = ["/openapi", "/swagger", "/overlay"].into_iter();
    let place = versions.find(|place| !is_supported && root.pointer(place).is_some());
    Err(Diagnostic::new(name, place.unwrap_or_default(), cause))
}
