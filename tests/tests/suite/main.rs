//! One binary for all tests of generated crates, since each binary takes seconds to link.

use infobip_tests::server;

mod addresses;
mod docs;
mod jobs;
mod media;
mod mocks;
mod models;
mod outcomes;
mod parts;
mod published;
mod runtime;
#[path = "../../programs/service.rs"]
mod service;
mod transport;
mod upgrades;
mod webhooks;
#[path = "../../programs/wire.rs"]
mod wire;
