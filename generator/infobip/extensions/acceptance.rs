//! What the reply to a send says of each recipient. A 200 can reject every one of them.
// A crate may have no product that sends.
#![allow(dead_code, unused_imports, unused_macros)]

use std::collections::BTreeSet;
use std::{fmt, mem};

use serde_json::Value;

use crate::{Deviation, DeviationKind};

/// Whether the service took a message on. Only a delivery report says that it arrived.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Acceptance {
    /// It is on its way, or is scheduled.
    Accepted,
    /// It will not be delivered, for this reason in the server's words.
    Rejected(String),
    /// The reply shows neither, so the message may have been sent. This is what it does say.
    Unknown(String),
}

impl fmt::Display for Acceptance {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Accepted => f.write_str("accepted"),
            Self::Rejected(reason) => write!(f, "rejected: {reason}"),
            Self::Unknown(reason) => write!(f, "unknown: {reason}"),
        }
    }
}

/// What became of the message for one recipient of a send.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct RecipientOutcome {
    /// The phone or email address, as the reply has it.
    pub to: Option<String>,
    /// The id that the message's delivery reports will have.
    pub message_id: Option<String>,
    /// Whether the message was accepted, and why not.
    pub acceptance: Acceptance,
}

impl RecipientOutcome {
    /// Whether the reply shows that the message was accepted.
    pub fn is_accepted(&self) -> bool {
        self.acceptance == Acceptance::Accepted
    }
}

impl fmt::Display for RecipientOutcome {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let to = self.to.as_deref().unwrap_or("an unnamed recipient");
        write!(f, "{to}: {}", self.acceptance)
    }
}

/// The reply to a send does not show that every recipient was accepted.
///
/// The others' messages are on their way, so sending the whole request again would repeat them.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct NotAccepted {
    /// The recipients that are rejected or unknown. There is at least one.
    pub recipients: Vec<RecipientOutcome>,
}

impl fmt::Display for NotAccepted {
    /// It leaves out the recipients' phones and addresses, since errors end up in logs.
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.recipients[..] {
            [] => f.write_str("a message was not accepted"),
            [only] => write!(f, "a message was not accepted ({})", only.acceptance),
            all @ [first, ..] => write!(
                f,
                "{} messages were not accepted (the first is {})",
                all.len(),
                first.acceptance
            ),
        }
    }
}

impl std::error::Error for NotAccepted {}

/// Gives the reply of a send its two methods. They read it as JSON, so they keep compiling when a
/// new document changes its fields.
macro_rules! reply_to_a_send {
    ($reply:ty) => {
        impl $reply {
            /// Whether each recipient's message was accepted, and why not. It is never empty: a
            /// reply that lists nobody gives one outcome that is unknown.
            pub fn recipients(&self) -> Vec<$crate::RecipientOutcome> {
                $crate::acceptance::outcomes(&serde_json::to_value(self).unwrap_or_default())
            }

            /// Gives an error unless the reply shows that every recipient's message was accepted.
            pub fn ensure_accepted(&self) -> Result<(), $crate::NotAccepted> {
                $crate::acceptance::ensure_accepted(self.recipients())
            }
        }

        impl $crate::Response<$reply> {
            /// As for the body. A message that was left out as unreadable is unknown.
            pub fn recipients(&self) -> Vec<$crate::RecipientOutcome> {
                let reply = serde_json::to_value(&**self).unwrap_or_default();
                $crate::acceptance::outcomes(&$crate::acceptance::with_gaps(
                    reply,
                    self.deviations(),
                ))
            }

            /// Gives an error unless the reply shows that every recipient's message was accepted.
            pub fn ensure_accepted(&self) -> Result<(), $crate::NotAccepted> {
                $crate::acceptance::ensure_accepted(self.recipients())
            }
        }
    };
}
pub(crate) use reply_to_a_send;

pub(crate) fn ensure_accepted(mut recipients: Vec<RecipientOutcome>) -> Result<(), NotAccepted> {
    recipients.retain(|recipient| !recipient.is_accepted());
    if recipients.is_empty() {
        return Ok(());
    }
    Err(NotAccepted { recipients })
}

/// Puts `null` in the place of each message that was left out of the reply.
pub(crate) fn with_gaps(mut reply: Value, deviations: &[Deviation]) -> Value {
    let skipped = (deviations.iter()).filter(|it| it.kind() == DeviationKind::Skipped);
    let gaps: BTreeSet<usize> = skipped
        .filter_map(|it| it.path().strip_prefix("$.messages[")?.strip_suffix(']'))
        .filter_map(|index| index.parse().ok())
        .collect();
    if let Some(Value::Array(messages)) = reply.get_mut("messages") {
        let places = 0..messages.len() + gaps.len();
        let mut read = mem::take(messages).into_iter();
        messages.extend(places.filter_map(|at| match gaps.contains(&at) {
            true => Some(Value::Null),
            false => read.next(),
        }));
    }
    reply
}

/// A reply lists its messages, or is about a single one.
pub(crate) fn outcomes(reply: &Value) -> Vec<RecipientOutcome> {
    match reply["messages"].as_array() {
        Some(messages) if !messages.is_empty() => messages.iter().map(outcome).collect(),
        _ => vec![outcome(reply)],
    }
}

fn outcome(message: &Value) -> RecipientOutcome {
    let text = |keys: [&str; 2]| {
        let mut texts = keys.iter().filter_map(|&key| message[key].as_str());
        // An empty text may have been filled in.
        texts.find(|text| !text.is_empty()).map(String::from)
    };
    let status = &message["status"];
    let (is_accepted, words) = if status.is_null() {
        let keys = [
            "/smsStatus",
            "/callStatus",
            "/ncStatus",
            "/emailStatus/name",
            "/emailStatus/description",
            "/requestError/serviceException/text",
        ];
        (is_pin_sent(message), joined(message, &keys))
    } else {
        (
            is_good_status(status),
            joined(status, &["/name", "/description", "/action"]),
        )
    };
    let reason = words.or_else(|| (!status.is_null()).then(|| status.to_string()));
    let reason = reason.unwrap_or_else(|| "the reply gives no status".into());
    RecipientOutcome {
        to: text(["destination", "to"]),
        message_id: text(["messageId", "externalMessageId"]),
        acceptance: match is_accepted {
            Some(true) => Acceptance::Accepted,
            Some(false) => Acceptance::Rejected(reason),
            None => Acceptance::Unknown(reason),
        },
    }
}

/// The groups of statuses: each one's number, its name, and whether its messages were accepted.
const GROUPS: [(u64, &str, bool); 6] = [
    (0, "ACCEPTED", true),
    (1, "PENDING", true),
    (2, "UNDELIVERABLE", false),
    (3, "DELIVERED", true),
    (4, "EXPIRED", false),
    (5, "REJECTED", false),
];

/// `None` if the status has no group, a new one, or a number and a name of different groups.
fn is_good_status(status: &Value) -> Option<bool> {
    let group = GROUPS.iter().find(|&&(id, name, _)| {
        match (status["groupId"].as_u64(), status["groupName"].as_str()) {
            // Zero alone may be a default that the server never set.
            (None | Some(0), None) => false,
            (given_id, given_name) => {
                given_id.is_none_or(|it| it == id) && given_name.is_none_or(|it| it == name)
            }
        }
    });
    group.map(|&(_, _, is_accepted)| is_accepted)
}

fn is_pin_sent(reply: &Value) -> Option<bool> {
    let name = reply["callStatus"]
        .as_str()
        .or(reply["emailStatus"]["name"].as_str());
    match (reply["smsStatus"].as_str(), name) {
        (Some("MESSAGE_SENT"), _) => Some(true),
        (Some("MESSAGE_NOT_SENT"), _) => Some(false),
        // A call or an email has the name of a status, which starts with its group's.
        (None, Some(name)) => GROUPS
            .iter()
            .find(|group| name.starts_with(group.1))
            .map(|group| group.2),
        _ => None,
    }
}

fn joined(value: &Value, pointers: &[&str]) -> Option<String> {
    let texts = pointers.iter().filter_map(|it| value.pointer(it)?.as_str());
    let texts: Vec<_> = texts.collect();
    (!texts.is_empty()).then(|| texts.join("; "))
}
