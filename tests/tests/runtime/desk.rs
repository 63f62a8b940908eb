//! A small API for the runtime's unit tests, written as the generator would write it.

use std::collections::BTreeMap;

use infobip_tests::server::Server;

use crate::runtime::classifier::{Payload, webhooks};
use crate::runtime::describe::Operation;
use crate::runtime::wire;
use crate::{Auth, Client, Pacing};

macro_rules! model {
    ($name:ident { $($field:ident: $presence:ident($key:literal) as $type:ty),* }) => {
        pub struct $name {
            $(pub $field: wire::$presence<$type>,)*
            pub additional_properties: BTreeMap<String, serde_json::Value>,
            __originals: wire::Originals,
        }
        wire::object!($name { $($field: $presence($key) as $type),* });
    };
}

pub(crate) use model;

model!(Report {
    id: Optional("id") as i64,
    to: Optional("to") as String,
    status: Optional("status") as String,
    description: Optional("description") as String
});
model!(Reports {
    results: Optional("results") as Vec<Report>,
    next: Optional("next") as String,
    total: Optional("total") as i64
});
model!(Message {
    id: Optional("id") as i64,
    from: Optional("from") as String,
    to: Optional("to") as String,
    text: Optional("text") as String
});
model!(Messages {
    results: Optional("results") as Vec<Message>
});
model!(Cabin {
    name: Required("name") as String,
    guests: Required("guests") as Vec<String>,
    errors: Optional("errors") as Vec<String>
});

pub const GET: &Operation = &Operation {
    id: "get",
    method: "GET",
    path: "/reports",
    ..Operation::DEFAULT
};
pub const POST: &Operation = &Operation {
    method: "POST",
    ..*GET
};

pub const KEY: &str = "very-secret-key";

pub fn client(server: &Server) -> Client {
    let builder = Client::builder().base_url(server.url());
    let builder = builder.auth(Auth::api_key(KEY)).pacing(Pacing::off());
    builder.build().unwrap()
}

#[derive(Clone, PartialEq)]
pub enum Webhook {
    Reports(Box<Reports>),
    Messages(Box<Messages>),
}

webhooks!(Webhook { Reports, Messages });

pub fn webhook_payloads() -> &'static [&'static [Payload]] {
    &[Webhook::PAYLOADS]
}
