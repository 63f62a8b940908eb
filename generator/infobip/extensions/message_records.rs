//! What the profile's `views` read of a message, and what its status means.

use std::fmt;

use DeliveryState::{Delivered, Failed, Pending, Unknown};

/// One message of a reply or a webhook. A field has the texts of the members that the view names for it.
#[derive(Default)]
pub(crate) struct Record {
    pub from: Vec<String>,
    pub to: Vec<String>,
    pub message_id: Vec<String>,
    pub callback_data: Vec<String>,
    /// The type of an inbound message's content, or of the event that stands in its place.
    pub kind: Vec<String>,
    pub text: Vec<String>,
    pub group_id: Vec<String>,
    pub group: Vec<String>,
    /// The name of the status, which starts with that of its group.
    pub status: Vec<String>,
    pub details: Vec<String>,
    pub error: Vec<String>,
}

/// What has become of a message that was accepted.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum DeliveryState {
    /// It is still on its way.
    Pending,
    /// It has arrived.
    Delivered,
    /// It will not arrive, for this reason in the server's words.
    Failed(String),
    /// The report has no status or an unclear one, or the message has expired, which it may do after
    /// it has arrived. This is what the report does say.
    Unknown(String),
}

impl fmt::Display for DeliveryState {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Pending => f.write_str("pending"),
            Self::Delivered => f.write_str("delivered"),
            Self::Failed(reason) => write!(f, "failed: {reason}"),
            Self::Unknown(reason) => write!(f, "unknown: {reason}"),
        }
    }
}

/// A group of statuses: its number, its name, and the state of its messages, without the reason.
pub(crate) type Group = (&'static str, &'static str, DeliveryState);

static GROUPS: [Group; 8] = [
    ("0", "ACCEPTED", Pending),
    ("1", "PENDING", Pending),
    ("2", "UNDELIVERABLE", Failed(String::new())),
    ("3", "DELIVERED", Delivered),
    // Such a message may have arrived without a report.
    ("4", "EXPIRED", Unknown(String::new())),
    ("5", "REJECTED", Failed(String::new())),
    // A PIN by SMS has statuses of its own.
    ("", "MESSAGE_SENT", Pending),
    ("", "MESSAGE_NOT_SENT", Failed(String::new())),
];

impl Record {
    /// `source` is what the record came in, such as a reply.
    pub fn state(&self, source: &str) -> DeliveryState {
        match self.group().map(|(.., state)| state) {
            Some(Failed(_)) => Failed(self.reason(source)),
            Some(Unknown(_)) | None => Unknown(self.reason(source)),
            Some(state) => state.clone(),
        }
    }

    /// `None` if the group is new, or if its number and its name disagree.
    fn group(&self) -> Option<&Group> {
        // Zero alone may be a default that the server never set.
        let id = given(&self.group_id).next().filter(|id| *id != "0");
        let (group, status) = (given(&self.group).next(), given(&self.status).next());
        GROUPS.iter().find(|&&(number, name, _)| match (id, group) {
            (None, None) => status.is_some_and(|status| status.starts_with(name)),
            _ => id.is_none_or(|id| id == number) && group.is_none_or(|group| group == name),
        })
    }

    /// The status in the server's words.
    fn reason(&self, source: &str) -> String {
        let name = given(&self.status).chain(given(&self.group)).next();
        let name = name.or(self.group().map(|(_, name, _)| *name));
        let mut words: Vec<_> = name.into_iter().chain(given(&self.details)).collect();
        if !given(&self.error).any(|error| error == "NO_ERROR") {
            words.extend(given(&self.error));
        }
        if words.is_empty() {
            return format!("the {source} gives no status");
        }
        words.join("; ")
    }
}

/// An empty text stands for a member that the message lacks.
pub(crate) fn given(texts: &[String]) -> impl Iterator<Item = &str> {
    (texts.iter().map(String::as_str)).filter(|text| !text.is_empty())
}

pub(crate) fn first(texts: &[String]) -> Option<String> {
    given(texts).next().map(String::from)
}
