//! The mock's answer to `events()`.

use crate::runtime::mock::{Answer, Mockable, RawAnswer};
use crate::runtime::wire::{self, Wire};

impl<C: Mockable> Answer<C> {
    /// A stream with each of these as the JSON of one event, for a call's `events()`.
    pub fn events(events: impl IntoIterator<Item: Wire>) -> Self {
        let mut body = Vec::new();
        for event in events {
            match wire::encode(&event) {
                Ok(json) => body.extend([b"data: ", &json[..], b"\n\n"].concat()),
                Err(cause) => return Self::of(RawAnswer::unwritable(&cause)),
            }
        }
        // A stream is split by its `Content-Type`, so this serves for JSON lines too.
        Self::status(200)
            .with_header("content-type", "text/event-stream")
            .with_body(body)
    }
}
