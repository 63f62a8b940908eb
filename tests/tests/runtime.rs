//! Runs the unit tests that stand beside the runtime's code.
//!
//! The runtime is no package of its own, so it is compiled here, with the settings of the checked-in crate.

#![allow(
    dead_code,
    unused_imports,
    unused_macros,
    reason = "generated code uses the rest"
)]

#[path = "runtime/desk.rs"]
mod desk;
#[path = "../../generator/runtime/mod.rs"]
pub mod runtime;
#[rustfmt::skip]
#[path = "../../generated/src/service.rs"]
mod service;

use desk::webhook_payloads;
pub use runtime::exports::*;
