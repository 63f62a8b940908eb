//! From the finished crate as data to the text of its files. It decides nothing.

mod aliases;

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

/// A file's path, and how to print it. Files are printed in parallel.
type Job<'a> = (
    String,
    Box<dyn Fn() -> syn::Result<String> + Send + Sync + 'a>,
);

fn job<'a>(path: String, print: impl Fn() -> syn::Result<String> + Send + Sync + 'a) -> Job<'a> {
    (path, Box::new(print))
}

/// Every file but the manifest, by its path in the crate.
pub fn files(sdk: &Sdk) -> Result<BTreeMap<String, String>, Diagnostic> {
    let mut jobs = vec![
        job("src/lib.rs".into(), || modules::lib(sdk)),
        job("src/service.rs".into(), || describe::service_file(sdk)),
    ];
    jobs.extend(
        sdk.modules
            .iter()
            .flat_map(|module| module_jobs(sdk, module)),
    );
    let printed = jobs.into_par_iter().map(|(path, print)| {
        let fault = |cause| format!("a fault of the generator gave invalid Rust: {cause}");
        let text = print().map_err(|cause| Diagnostic::new(&path, "", fault(cause)))?;
        Ok((path, text))
    });
    let mut files: BTreeMap<_, _> = printed.collect::<Result<_, Diagnostic>>()?;

    files.extend(runtime::files(&sdk.package));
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

fn module_jobs<'a>(sdk: &'a Sdk, module: &'a Module) -> Vec<Job<'a>> {
    let path = |file: &str| format!("src/{}/{file}.rs", module.name);
    let mut jobs = vec![job(path("mod"), || modules::module(sdk, module))];
    if !module.models.is_empty() {
        let doc = "The models, each with the types that are written inside it.";
        jobs.push(job(path("models/mod"), || {
            Ok(modules::folder(doc, &module.models, |id| {
                [&sdk.types[id.0].name]
            }))
        }));
    }
    if !module.calls.is_empty() {
        let doc = "What each method returns: a call to adjust and await.";
        jobs.push(job(path("calls/mod"), || {
            Ok(modules::folder(doc, &module.calls, |&at| {
                let names = &sdk.methods[at].names;
                [&names.call].into_iter().chain(&names.reply)
            }))
        }));
    }
    if mocks::is_needed(sdk, module) {
        jobs.push(job(path(mocks::MODULE), || Ok(mocks::file(sdk, module))));
    }
    if let Some(own) = sdk.webhook_enum(module.id) {
        jobs.push(job(path(webhooks::MODULE), || webhooks::file(sdk, own)));
    }
    for (name, types) in &module.models {
        let path = path(&format!("models/{name}"));
        jobs.push(job(path, || models::file(sdk, module.id, types)));
    }
    for (name, methods) in &module.calls {
        let path = path(&format!("calls/{name}"));
        jobs.push(job(path, || calls::file(sdk, module, methods)));
    }
    jobs
}
