//! Generates a typed Rust client from an OpenAPI document.
//!
//! [`generate`] is a function from input files to the text of a crate; it writes nothing.
//! `docs/architecture.md` in the repository describes its stages.
//!
//! ```no_run
//! use infobip_codegen::{Inputs, generate};
//!
//! let generated = generate(&Inputs::new("openapi.yaml").name("bakery"))?;
//! println!("{}", generated.files["Cargo.toml"]);
//! # Ok::<(), infobip_codegen::Error>(())
//! ```

#[doc(hidden)]
pub mod cli;
mod config;
mod diagnostic;
mod diff;
mod document;
mod embedded;
mod emit;
#[cfg(feature = "fetch")]
mod fetch;
mod lock;
mod lower;
mod manifest;
mod matching;
mod merge;
mod model;
mod modules;
mod naming;
mod output;
mod pipeline;
mod plan;
mod sdk;
#[path = "../runtime/terms.rs"]
mod terms;
#[cfg(test)]
mod testing;
mod text;

/// What the `terms` hold text in.
type Text = String;

pub use self::diagnostic::{Diagnostic, Error};
pub use self::pipeline::{Generated, Inputs, generate};
