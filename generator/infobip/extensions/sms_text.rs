//! Short ways to write a plain text SMS.

use super::{Message, Recipient, SendRequest, TextMessageContent};

impl Message {
    /// A text for one phone, which is written as its country code and national number.
    pub fn text(to: impl Into<String>, text: impl Into<String>) -> Self {
        Self::new([Recipient::new(to)], TextMessageContent::new(text))
    }
}

impl SendRequest {
    /// A request with one text for one phone. `sender` is the name or number that it comes from.
    pub fn text(sender: impl Into<String>, to: impl Into<String>, text: impl Into<String>) -> Self {
        Self::new([Message::text(to, text).with_sender(sender)])
    }
}
