//! From the named model to the text of a crate's files.

mod call_docs;
mod calls;
mod cargo;
mod describe;
mod doc;
mod inline;
mod markdown;
mod models;
mod modules;
mod object;
mod readme;
mod scope;
mod source;

use std::collections::BTreeMap;

use rayon::prelude::*;

pub use self::inline::code;
use self::source::header;
use crate::diagnostic::Diagnostic;
use crate::embedded;
use crate::model::{Api, ModuleId};
use crate::plan::{Layout, Package};

/// A file's path, and how to print it. Files are printed in parallel.
type Job<'a> = (
    String,
    Box<dyn Fn() -> syn::Result<String> + Send + Sync + 'a>,
);

fn job<'a>(path: String, print: impl Fn() -> syn::Result<String> + Send + Sync + 'a) -> Job<'a> {
    (path, Box::new(print))
}

/// Every file but the manifest, by its path in the crate.
pub fn files(
    api: &Api,
    package: &Package<'_>,
    layouts: &[Layout<'_>],
) -> Result<BTreeMap<String, String>, Diagnostic> {
    let mut jobs = vec![
        job("src/lib.rs".into(), || modules::lib(api, package)),
        job("src/service.rs".into(), || {
            describe::service_file(api, package)
        }),
    ];
    for (id, layout) in api.module_ids().zip(layouts) {
        jobs.extend(module_jobs(api, id, layout, package));
    }
    let printed = jobs.into_par_iter().map(|(path, print)| match print() {
        Ok(text) => Ok((path, text)),
        Err(cause) => Err(Diagnostic::new(
            path,
            "",
            format!("a fault of the generator gave invalid Rust: {cause}"),
        )),
    });
    let mut files: BTreeMap<_, _> = printed.collect::<Result<_, _>>()?;

    let marked = |text: &str| format!("// {}\n\n{}", header(), text.replace("\r\n", "\n"));
    for (path, text) in embedded::runtime() {
        match path {
            "dependencies.toml" => {
                files.insert("Cargo.toml".into(), cargo::file(api, package, text))
            }
            _ => files.insert(format!("src/runtime/{path}"), marked(text)),
        };
    }
    for extension in &package.extensions {
        let folder = extension
            .module
            .map(|id| format!("{}/", api.module(id).name));
        files.insert(
            format!("src/{}{}.rs", folder.unwrap_or_default(), extension.name),
            marked(extension.source),
        );
    }
    files.insert("README.md".into(), readme::file(api, package));
    files.insert("rustfmt.toml".into(), cargo::rustfmt());
    Ok(files)
}

fn module_jobs<'a>(
    api: &'a Api,
    id: ModuleId,
    layout: &'a Layout<'_>,
    package: &'a Package<'_>,
) -> Vec<Job<'a>> {
    let path = |file: &str| format!("src/{}/{file}.rs", api.module(id).name);
    let mut jobs = vec![job(path("mod"), move || {
        modules::module(api, id, layout, package)
    })];
    if !layout.models.is_empty() {
        jobs.push(job(path("models/mod"), || {
            modules::folder("The models, by the section that uses them.", &layout.models)
        }));
    }
    if !layout.calls.is_empty() {
        jobs.push(job(path("calls/mod"), || {
            modules::folder(
                "What each method returns: a call to adjust and await.",
                &layout.calls,
            )
        }));
    }
    for (name, types) in &layout.models {
        jobs.push(job(path(&format!("models/{name}")), move || {
            models::file(api, id, types)
        }));
    }
    for (name, operations) in &layout.calls {
        jobs.push(job(path(&format!("calls/{name}")), || {
            calls::file(api, operations)
        }));
    }
    jobs
}
