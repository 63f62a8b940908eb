//! `manifest.json`: the map from the document to Rust, and the lock on every name in it.

mod lock;
mod record;

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

pub use self::lock::{Lock, LockedOperation, LockedOrigin, LockedType};
pub use self::record::record;
use crate::diagnostic::{Diagnostic, Error};
use crate::model::{Api, Operation, Payload, Ty};
use crate::naming::escaped;

pub const FILE: &str = "manifest.json";
const VERSION: u64 = 1;

#[derive(Default, Serialize, Deserialize)]
#[serde(default)]
struct Manifest {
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

/// The lock in the manifest at `path`. Empty if there is no such file.
pub fn read_lock(path: &Path) -> Result<Lock, Error> {
    #[derive(Deserialize)]
    struct Header {
        version: serde_json::Value,
    }

    if !path.exists() {
        return Ok(Lock::default());
    }
    let text = crate::document::read_text(path)?;
    let fault = |place: &str, message: String| Diagnostic::new(path.display(), place, message);
    let unreadable = |cause: serde_json::Error| {
        fault(
            "",
            format!("{cause}; restore it, or delete it to have every name chosen anew"),
        )
    };
    let Header { version } = serde_json::from_str(&text).map_err(unreadable)?;
    if version != VERSION {
        let message = format!(
            "version {version} is unknown to this generator, which reads version {VERSION}; use a newer one"
        );
        return Err(fault("/version", message).into());
    }
    let Manifest {
        schemas,
        operations,
        mut lock,
        ..
    } = serde_json::from_str(&text).map_err(unreadable)?;
    lock.follow(&schemas);
    for (key, entry) in &operations {
        lock.follow_method(key, entry.method.as_deref().unwrap_or_default());
    }
    match lock.first_invalid_name() {
        Some(name) => Err(fault("/lock", format!("{name:?} is not a Rust name")).into()),
        None => Ok(lock),
    }
}

/// The text of the manifest. `root` is the crate's name as code writes it.
pub fn write(api: &Api, root: &str, files: Vec<String>, earlier: Lock) -> Result<String, Error> {
    let root = format!("{root}::");
    let entries = |endpoints: &[Operation]| {
        endpoints
            .iter()
            .map(|it| (it.key.clone(), entry(api, it, &root)))
            .collect()
    };
    let manifest = Manifest {
        version: VERSION,
        schemas: api
            .schemas
            .iter()
            .map(|(key, &id)| (key.clone(), api.spell(&Ty::Named(id), &root)))
            .collect(),
        operations: entries(&api.operations),
        webhooks: entries(&api.webhooks),
        files,
        lock: record(api, earlier),
    };
    let text = serde_json::to_string_pretty(&manifest)
        .map_err(|cause| Diagnostic::new(FILE, "", cause))?;
    Ok(text + "\n")
}

fn entry(api: &Api, operation: &Operation, root: &str) -> Entry {
    let spell = |payload: &Payload| match payload {
        Payload::Empty => None,
        Payload::Json(ty) | Payload::OptionalJson(ty) => Some(api.spell(ty, root)),
        Payload::Text => Some("String".into()),
        Payload::Download => Some(format!("{root}Download")),
    };
    let method = format!(
        "{}().{}",
        api.module(operation.module).name,
        escaped(&operation.names.method)
    );
    let responses = operation.responses.iter();
    Entry {
        id: operation.has_id.then(|| operation.id.clone()),
        method: Some(method).filter(|_| !operation.is_webhook),
        request: operation
            .body
            .as_ref()
            .map(|body| api.spell(&body.value.ty, root)),
        responses: responses
            .filter_map(|(status, it)| Some((status.clone(), spell(&it.payload)?)))
            .collect(),
    }
}
