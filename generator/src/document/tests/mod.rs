mod endpoints;
mod overlays;
mod references;
mod schemas;
mod syntax;
mod unread;

use std::path::Path;

use serde_json::{Value, json};

use super::{Document, Overlay, Source};
use crate::testing::reference::shared;

/// A document and its warnings, or its errors.
type Loaded = Result<(Document, Vec<String>), String>;

fn load_source(source: Result<Source, crate::diagnostic::Error>, overlays: &[Overlay]) -> Loaded {
    let mut warnings = Vec::new();
    let document = source.and_then(|source| source.parse(overlays, &mut warnings));
    let warnings = warnings.iter().map(ToString::to_string).collect();
    document
        .map(|document| (document, warnings))
        .map_err(|error| error.to_string())
}

fn load_text(text: impl AsRef<[u8]>) -> Loaded {
    load_source(Source::new(Path::new("api"), text.as_ref()), &[])
}

/// Loads a 3.1 document with these keys at its top.
fn load(mut root: Value) -> Loaded {
    if root.get("openapi").is_none() {
        root["openapi"] = "3.1.0".into();
    }
    load_text(root.to_string())
}

fn load_schemas(schemas: Value) -> Loaded {
    load(json!({ "components": { "schemas": schemas } }))
}

#[track_caller]
fn assert_has(text: &str, parts: &[&str]) {
    for part in parts {
        assert!(text.contains(part), "`{part}` is not in:\n{text}");
    }
}

#[test]
#[ignore = "needs ../shared"]
fn published_documents_load_whole() {
    for (file, operations, webhooks) in [
        ("infobip/openapi.json", 943, 102),
        ("corpus/adyen.yaml", 12, 0),
        ("corpus/discord.json", 242, 0),
        ("corpus/openai.yaml", 148, 0),
        ("corpus/oxide.json", 193, 0),
        ("corpus/redocly.yaml", 8, 1),
        ("corpus/twilio.yaml", 61, 0),
    ] {
        let (document, _) = load_source(super::read(&shared(file)), &[]).unwrap();
        let endpoints = document.endpoints.iter();
        let found = endpoints.filter(|endpoint| endpoint.is_webhook).count();
        assert_eq!(
            (document.endpoints.len() - found, found),
            (operations, webhooks),
            "{file}"
        );
    }
}
