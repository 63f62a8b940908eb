//! The decisions that need the final types: what a call returns, how it pages and splits, which
//! fields are boxed or have setters, and what the package holds.

mod batch;
mod boxing;
mod extensions;
mod hooks;
mod layout;
mod output;
mod package;
mod paging;
mod setters;

pub use self::layout::{Files, Layout, layouts};
pub use self::package::{Package, checked_crate_name, package};
use crate::config::Config;
use crate::diagnostic::Diagnostic;
use crate::manifest::Lock;
use crate::model::Api;

pub fn plan(api: &mut Api, config: &Config, lock: &Lock, warnings: &mut Vec<Diagnostic>) {
    boxing::box_cycles(api, lock);
    setters::drop_from_replies(api, lock);
    for operation in &mut api.operations {
        let mut warn = |key: &str, message: &str| {
            warnings.push(Diagnostic::new(
                &config.file,
                format!("operations.{:?}.{key}", operation.id),
                message,
            ));
        };
        let output = output::of(operation);
        let paging =
            paging::of(operation, &output, &api.types, &config.settings).unwrap_or_else(|why| {
                warn("paging", why);
                None
            });
        let batch = batch::of(operation, &api.types, &config.settings).unwrap_or_else(|why| {
            warn("batch", why);
            None
        });
        (operation.output, operation.paging, operation.batch) = (output, paging, batch);
    }
}
