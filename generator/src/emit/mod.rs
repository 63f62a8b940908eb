//! From the finished crate as data to the text of its files. It decides nothing.

mod call_docs;
mod calls;
mod cargo;
mod describe;
mod doc;
mod example;
mod inline;
mod markdown;
mod mocks;
mod models;
mod modules;
mod object;
mod readme;
mod runtime;
mod scope;
mod source;
mod type_docs;
mod views;
mod webhooks;

use std::collections::BTreeMap;

use rayon::prelude::*;

pub use self::source::MARK;
use crate::diagnostic::Diagnostic;
use crate::sdk::{Module, Sdk};

/// A file's path below `src`, without `.rs`, and its text.
type Printed = (String, syn::Result<String>);

/// Every file but the manifest, by its path in the crate.
pub fn files(sdk: &Sdk) -> Result<BTreeMap<String, String>, Diagnostic> {
    let mut printed = vec![
        ("lib".into(), modules::lib(sdk)),
        ("service".into(), describe::service_file(sdk)),
    ];
    printed.par_extend(sdk.modules.par_iter().flat_map(|own| files_of(sdk, own)));

    let mut files: BTreeMap<_, _> = runtime::files(&sdk.package).collect();
    for (path, text) in printed {
        let path = format!("src/{path}.rs");
        let fault = |cause| format!("a fault of the generator gave invalid Rust: {cause}");
        let text = text.map_err(|cause| Diagnostic::new(&path, "", fault(cause)))?;
        files.insert(path, text);
    }
    let fault = |cause| Diagnostic::new("Cargo.toml", "", format!("it cannot be written: {cause}"));
    files.insert("Cargo.toml".into(), cargo::file(sdk).map_err(fault)?);
    for extension in &sdk.package.extensions {
        let path = match extension.module {
            Some(id) => format!("src/{}/{}.rs", sdk.module(id).name, extension.name),
            None => format!("src/{}.rs", extension.name),
        };
        files.insert(path, runtime::copy(&sdk.package, extension.source));
    }
    files.insert("README.md".into(), readme::file(sdk));
    files.insert("rustfmt.toml".into(), cargo::rustfmt());
    Ok(files)
}

fn files_of(sdk: &Sdk, module: &Module) -> Vec<Printed> {
    let path = |file: &str| format!("{}/{file}", module.name);
    let mut files = vec![(path("mod"), Ok(modules::module(sdk, module)))];
    if !module.models.is_empty() {
        let doc = "The models, each with the types that are written inside it.";
        let text = modules::folder(doc, &module.models, |id| [&sdk.types[id.0].name]);
        files.push((path("models/mod"), Ok(text)));
    }
    if !module.calls.is_empty() {
        let doc = "What each method returns: a call to adjust and await.";
        let text = modules::folder(doc, &module.calls, |&at| {
            let names = &sdk.methods[at].names;
            [&names.call].into_iter().chain(&names.reply)
        });
        files.push((path("calls/mod"), Ok(text)));
    }
    if mocks::is_needed(sdk, module) {
        files.push((path(mocks::MODULE), mocks::file(sdk, module)));
    }
    if !module.payloads.is_empty() {
        files.push((path(webhooks::MODULE), webhooks::file(sdk, module)));
    }
    files.par_extend(module.models.par_iter().map(|(name, types)| {
        let text = models::file(sdk, module.id, types);
        (path(&format!("models/{name}")), text)
    }));
    files.par_extend(module.calls.par_iter().map(|(name, methods)| {
        let text = calls::file(sdk, module, methods);
        (path(&format!("calls/{name}")), text)
    }));
    files
}
