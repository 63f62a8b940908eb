//! `manifest.json`: the map from the document to Rust, and the lock on every name in it.

mod lock;
mod record;
mod validity;

use std::collections::BTreeMap;
use std::path::Path;

use serde::{Deserialize, Serialize};

pub use self::lock::{Lock, LockedOperation, LockedOrigin, LockedType};
pub use self::record::record;
use crate::diagnostic::{Diagnostic, Error};
use crate::model::{Api, Operation, Payload, Ty};
use crate::plan::Package;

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

/// The lock in the manifest at `path`.
pub fn read_lock(path: &Path) -> Result<Lock, Error> {
    #[derive(Deserialize)]
    struct Header {
        version: serde_json::Value,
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
    let manifest = serde_json::from_str(&text).map_err(unreadable)?;
    validity::check(&manifest).map_err(|(place, cause)| fault(&place, cause))?;

    // A person may have edited the names outside the lock.
    let mut lock = manifest.lock;
    lock.follow(&manifest.schemas);
    for (key, entry) in &manifest.operations {
        if let Some(locked) = lock.operations.get_mut(key)
            && let Some(method) = entry.method.as_deref().and_then(validity::method_in)
        {
            locked.method = method.into();
        }
    }
    Ok(lock)
}

pub fn text(
    api: &Api,
    package: &Package<'_>,
    files: Vec<String>,
    earlier: Lock,
) -> Result<String, Error> {
    let root = format!("{}::", package.ident());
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
        lock: record(api, &package.name, earlier),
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
    let responses = operation.responses.iter();
    Entry {
        id: operation.has_id.then(|| operation.id.clone()),
        method: (!operation.is_webhook).then(|| api.method_path(operation)),
        request: operation
            .body
            .as_ref()
            .map(|body| api.spell(&body.value.ty, root)),
        responses: responses
            .filter_map(|(status, it)| Some((status.clone(), spell(&it.payload)?)))
            .collect(),
    }
}
