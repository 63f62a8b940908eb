//! What a reader of a generated crate finds: examples, summaries, lists of operations, and files.

mod examples;
mod exceptions;
mod judge;
mod layout;
mod pages;
mod summaries;

use std::collections::BTreeMap;

use infobip_codegen::{Inputs, generate};

use crate::models::documents::save;

type Files = BTreeMap<String, String>;

/// The crate of a document with these keys, in which `@Name@` is a reference to a schema.
fn files(name: &str, yaml: &str) -> Files {
    generate(&inputs(name, yaml)).unwrap().files
}

fn inputs(name: &str, yaml: &str) -> Inputs {
    let pieces = yaml.split('@').enumerate().map(|(at, it)| match at % 2 {
        0 => it.into(),
        _ => format!("{{$ref: '#/components/schemas/{it}'}}"),
    });
    let header = "openapi: 3.1.0\ninfo: {title: Shop, version: '1'}";
    let text = format!("{header}\n{}", pieces.collect::<String>());
    Inputs::new(save(&format!("docs-{name}.yaml"), &text))
}
