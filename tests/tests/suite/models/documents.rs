//! Reading and writing the documents that tests generate from.

use std::fs;
use std::path::{Path, PathBuf};

use infobip_codegen::Generated;
use infobip_tests::scratch::root;
use serde_json::{Value, json};

/// The name of every crate here, so that some programs also run on the published document.
pub const CRATE: &str = "infobip";

/// A file of `tests/documents/models`.
pub fn own(name: &str) -> PathBuf {
    root().join("tests/documents/models").join(name)
}

pub fn read(path: &Path) -> Value {
    let text = fs::read_to_string(path).unwrap();
    let mut yaml: serde_yaml::Value = serde_yaml::from_str(&text).unwrap();
    yaml.apply_merge().unwrap();
    serde_json::to_value(yaml).unwrap()
}

/// Saves a file that a test made, where it can be looked at after a failure.
pub fn save(name: &str, text: &str) -> PathBuf {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("models");
    fs::create_dir_all(&folder).unwrap();
    let path = folder.join(name);
    fs::write(&path, text).unwrap();
    path
}

/// An overlay that adds a document's operations and components to another, so that the two share a crate.
pub fn as_overlay(path: &Path) -> PathBuf {
    let mut document = read(path);
    let security = document["security"].take();
    let routes = document["paths"].as_object_mut().unwrap().values_mut();
    for operation in routes.flat_map(|item| item.as_object_mut().unwrap().values_mut()) {
        if let (Some(operation), true) = (operation.as_object_mut(), security.is_array()) {
            operation.entry("security").or_insert(security.clone());
        }
    }
    let update = json!({"paths": document["paths"], "components": document["components"]});
    let overlay = json!({
        "overlay": "1.0.0",
        "info": document["info"],
        "actions": [{"target": "$", "update": update}],
    });
    let name = path.with_extension("overlay.json");
    save(
        name.file_name().unwrap().to_str().unwrap(),
        &overlay.to_string(),
    )
}

pub fn manifest(generated: &Generated) -> Value {
    serde_json::from_str(&generated.files["manifest.json"]).unwrap()
}

/// The properties of an object, and none of anything else.
pub fn entries(object: &Value) -> impl Iterator<Item = (&String, &Value)> {
    object.as_object().into_iter().flatten()
}

/// The items of a list, and none of anything else.
pub fn items(list: &Value) -> &[Value] {
    list.as_array().map_or(&[], Vec::as_slice)
}

/// What `node` refers to inside `document`, or else `node` itself.
pub fn resolved<'a>(document: &'a Value, node: &'a Value) -> &'a Value {
    match node["$ref"].as_str() {
        Some(target) => resolved(document, document.pointer(&target[1..]).unwrap()),
        None => node,
    }
}

/// A `$ref` to a schema of any name.
pub fn reference(name: &str) -> Value {
    let step = name.replace('~', "~0").replace('/', "~1");
    let step = percent_encoding::utf8_percent_encode(&step, percent_encoding::NON_ALPHANUMERIC);
    json!({"$ref": format!("#/components/schemas/{step}")})
}
