//! `manifest.json`: the map from the document to Rust, and the lock on every name in it.

mod edits;
mod migration;
mod record;
mod validity;

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};
use serde_json::Value;

pub use self::record::record;
use crate::diagnostic::{Diagnostic, Error};
use crate::lock::Lock;
use crate::model::{Operation, Payload, Ty};
use crate::sdk::{Method, Sdk};

pub const FILE: &str = "manifest.json";
const VERSION: u64 = 2;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
pub struct Manifest {
    version: u64,
    schemas: BTreeMap<String, String>,
    operations: BTreeMap<String, Entry>,
    webhooks: BTreeMap<String, Entry>,
    /// What the run wrote, so that the next can remove what it no longer needs.
    files: Vec<String>,
    lock: Lock,
}

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Entry {
    #[serde(skip_serializing_if = "Option::is_none")]
    id: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    method: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    request: Option<String>,
    responses: BTreeMap<String, String>,
}

/// The lock in the manifest at `path`.
pub fn read_lock(path: &Path) -> Result<Lock, Error> {
    let text = crate::document::read_text(path)?;
    let fault = |place: &str, cause: &str| Diagnostic::new(path.display(), place, cause);
    let cure = "restore it, or delete it to have every name chosen anew";
    let unreadable = |cause: String| fault("", &format!("{cause}; {cure}"));
    let json: Value = serde_json::from_str(&text).map_err(|cause| unreadable(cause.to_string()))?;
    let (version, has) = (&json["version"], |key| !json[key].is_null());
    // A later version may have other keys.
    if !(has("lock") || (has("schemas") && has("operations")) || version.as_u64() > Some(VERSION)) {
        let cause = "the generator did not write this file; move it, or choose another --out";
        return Err(fault("", cause).into());
    }
    if version != VERSION && version != 1 {
        let cause = format!(
            "version {version} is unknown to this generator, which reads up to version {VERSION}; use a newer one"
        );
        return Err(fault("/version", &cause).into());
    }
    let manifest = serde_path_to_error::deserialize(&json);
    let mut manifest: Manifest = manifest.map_err(|cause| unreadable(cause.to_string()))?;
    if version == 1 {
        migration::migrate(&mut manifest.lock, &json["lock"]);
    }
    match validity::first_fault(&manifest) {
        Some((place, cause)) => Err(fault(&place, &cause).into()),
        None => Ok(edits::apply(manifest)),
    }
}

impl Manifest {
    /// The manifest of this run, which adds its names to the `earlier` lock.
    pub fn new(sdk: &Sdk, earlier: Lock) -> Self {
        let root = &format!("{}::", sdk.package.ident);
        let schema = |(key, &id): (&String, _)| (key.clone(), sdk.spell(&Ty::Named(id), root));
        let operation = |method: &Method| entry(sdk, method, Some(sdk.method_path(method)), root);
        let webhook = |webhook| entry(sdk, webhook, None, root);
        Self {
            version: VERSION,
            schemas: sdk.api.components.iter().map(schema).collect(),
            operations: sdk.methods.iter().map(operation).collect(),
            webhooks: sdk.api.webhooks.iter().map(webhook).collect(),
            files: Vec::new(),
            lock: record(sdk, earlier),
        }
    }

    /// The text of `manifest.json`, in a crate whose other files are these.
    pub fn text(self, files: Vec<String>) -> Result<String, Diagnostic> {
        let text = serde_json::to_string_pretty(&Self { files, ..self });
        Ok(text.map_err(|cause| Diagnostic::new(FILE, "", cause))? + "\n")
    }
}

fn entry(sdk: &Sdk, operation: &Operation, method: Option<String>, root: &str) -> (String, Entry) {
    let spell = |payload: &Payload| match payload.ty() {
        Some(ty) => Some(sdk.spell(ty, root)),
        None => (*payload != Payload::Empty).then(|| sdk.spell_payload(payload, root)),
    };
    let responses = (operation.plain_replies())
        .filter_map(|reply| Some((reply.status.clone(), spell(&reply.payload)?)));
    let request = operation.body().map(|body| &body.value.ty);
    let entry = Entry {
        id: operation.declared_id().map(Into::into),
        method,
        request: request.map(|ty| sdk.spell(ty, root)),
        responses: responses.collect(),
    };
    (operation.key.clone(), entry)
}
