//! Who wrote on any channel, and what.
// A crate may have no product that receives messages.
#![allow(unused_imports, unused_macros)]

pub(crate) use crate::message_records::Record;
use crate::message_records::{first, given};

/// A message that a person has sent, in the terms that all channels share.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Inbound {
    /// The person's phone or id. For an email it is the `From` header, which may have a name too.
    pub from: Option<String>,
    /// The number, sender or address that the person wrote to.
    pub to: Option<String>,
    /// The id by which a message that is handed over twice is recognised.
    pub message_id: Option<String>,
    /// What the person wrote, a file's caption, or the label of the button that they chose. The texts
    /// of a message in several parts are joined by line breaks.
    pub text: Option<String>,
    /// The data of the message that this one answers. If it came back as an object, this is its JSON.
    pub callback_data: Option<String>,
}

/// The generator implements it for each list of inbound messages, and for an inbound email.
pub(crate) trait View {
    fn records(&self) -> Vec<Record>;
}

pub(crate) fn inbound(messages: &impl View) -> Vec<Inbound> {
    let is_message = |record: &Record| !given(&record.kind).any(|kind| kind.starts_with("TYPING"));
    let inbound = |record: Record| Inbound {
        from: first(&record.from),
        to: first(&record.to),
        message_id: first(&record.message_id),
        text: (given(&record.text).map(String::from)).reduce(|text, part| text + "\n" + &part),
        callback_data: first(&record.callback_data),
    };
    let records = messages.records().into_iter();
    records.filter(is_message).map(inbound).collect()
}

macro_rules! methods {
    ($messages:ty) => {
        impl $messages {
            /// Who wrote each message and what it says, in the terms that all channels share. A sign
            /// that somebody is typing is no message, and is left out.
            #[inline]
            pub fn inbound(&self) -> Vec<$crate::Inbound> {
                $crate::inbound_messages::inbound(self)
            }
        }
    };
}
pub(crate) use methods;
