//! Short ways to write a plain text SMS.

use super::{SmsMessage, SmsRequestEnvelope, SmsTextMessageContent, SmsToDestination};

impl SmsMessage {
    /// A text for one phone, which is written as its country code and national number.
    pub fn text(to: impl Into<String>, text: impl Into<String>) -> Self {
        Self::new(
            [SmsToDestination::new(to)],
            SmsTextMessageContent::new(text),
        )
    }
}

impl SmsRequestEnvelope {
    /// A request with one text for one phone. `sender` is the name or number that it comes from.
    pub fn text(sender: impl Into<String>, to: impl Into<String>, text: impl Into<String>) -> Self {
        Self::new([SmsMessage::text(to, text).with_sender(sender)])
    }
}
