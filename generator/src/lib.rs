//! Generates a typed Rust client from an OpenAPI document.
//!
//! [`generate`] is a function from input files to the text of a crate; it writes nothing. Data
//! flows one way, through `document`, `lower`, `naming`, `plan` and `emit`.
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
mod fetch;
mod lower;
mod manifest;
mod model;
mod naming;
mod output;
mod pipeline;
mod plan;

pub use self::diagnostic::{Diagnostic, Error};
pub use self::pipeline::{Generated, Inputs, generate};
