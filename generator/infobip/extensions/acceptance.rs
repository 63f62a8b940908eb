//! What the reply to a send says of each recipient. A 200 can reject every one of them.
//!
//! The profile's `views` say which members of each reply fill a [`Record`].
// A crate may have no product that sends.
#![allow(unused_imports, unused_macros)]

use std::collections::{BTreeSet, HashMap, HashSet};
use std::error::Error;
use std::fmt;

#[cfg(feature = "_client")]
use crate::Response;
pub(crate) use crate::message_records::Record;
use crate::message_records::{DeliveryState, first};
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
    /// The phone or email address, as the reply has it. For a recipient whom the reply leaves out,
    /// it is the request's, if it is certain who that is. For a push to a filter, it is the filter's JSON.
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

    /// The acceptance in words that are fit for a log. A server may quote the recipient in its reason.
    fn anonymous(&self) -> String {
        let mut text = self.acceptance.to_string();
        // A shorter address would also be found inside ordinary words.
        if let Some(to) = self.to.as_ref().filter(|to| to.len() > 4) {
            text = text.replace(to, "[hidden]");
        }
        // A phone may be written in groups of any length.
        let digits = |text: &str| text.matches(char::is_numeric).count();
        let most = if digits(&text) > 6 { 0 } else { 3 };
        let is_personal = |word: &str| word.contains('@') || digits(word) > most;
        let words = (text.split(' ')).map(|word| if is_personal(word) { "[hidden]" } else { word });
        words.collect::<Vec<_>>().join(" ")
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
/// `Display` and `Debug` give each reason once and no phone or address, since errors end up in logs.
#[derive(Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct NotAccepted {
    /// The recipients that are rejected or unknown. There is at least one.
    pub recipients: Vec<RecipientOutcome>,
}

impl fmt::Display for NotAccepted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reasons = self.recipients.iter().map(RecipientOutcome::anonymous);
        let reasons: Vec<_> = reasons.collect::<BTreeSet<_>>().into_iter().collect();
        let reasons = reasons.join(") (");
        match self.recipients.len() {
            1 => write!(f, "a message was not accepted ({reasons})"),
            count => write!(f, "{count} messages were not accepted ({reasons})"),
        }
    }
}

impl fmt::Debug for NotAccepted {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "NotAccepted({:?})", self.to_string())
    }
}

impl Error for NotAccepted {}

#[cfg(feature = "_client")]
impl crate::Error {
    /// Each recipient and the reason, if this is a send whose recipients were all rejected.
    pub fn not_accepted(&self) -> Option<&NotAccepted> {
        self.source()?.downcast_ref()
    }
}

/// The generator implements it for the reply of each send.
pub(crate) trait View {
    fn records(&self) -> Vec<Record>;
}

fn outcome(record: Record) -> RecipientOutcome {
    RecipientOutcome {
        to: first(&record.to),
        message_id: first(&record.message_id),
        acceptance: match record.state("reply") {
            DeliveryState::Pending | DeliveryState::Delivered => Acceptance::Accepted,
            DeliveryState::Failed(reason) => Acceptance::Rejected(reason),
            DeliveryState::Unknown(reason) => Acceptance::Unknown(reason),
        },
    }
}

/// The recipients that `reply` lists, and then those of `sent_to` that it leaves out.
pub(crate) fn recipients(
    reply: &impl View,
    sent_to: &[String],
    deviations: &[Deviation],
) -> Vec<RecipientOutcome> {
    let mut outcomes: Vec<_> = reply.records().into_iter().map(outcome).collect();
    let mut missing = left_out(&outcomes, sent_to);
    // A path such as `$.messages[2]` is that of a whole message that could not be read.
    let unreadable = deviations.iter().filter(|deviation| {
        let (_, rest) = deviation.path().split_once('[').unwrap_or_default();
        let index = rest.strip_suffix(']').unwrap_or_default();
        deviation.kind() == DeviationKind::Skipped && index.parse::<usize>().is_ok()
    });
    let count = missing.len().max(unreadable.count());
    missing.resize(count.max(usize::from(outcomes.is_empty())), None);
    outcomes.extend(missing.into_iter().map(|to| RecipientOutcome {
        to,
        message_id: None,
        acceptance: Acceptance::Unknown("the reply says nothing of this recipient".into()),
    }));
    outcomes
}

fn left_out(listed: &[RecipientOutcome], sent_to: &[String]) -> Vec<Option<String>> {
    let key = |to: &str| to.trim_start_matches('+').to_lowercase();
    let mut counts = HashMap::<_, usize>::new();
    for outcome in listed {
        *counts.entry(outcome.to.as_deref().map(key)).or_default() += 1;
    }
    let keys: HashSet<_> = sent_to.iter().map(|to| Some(key(to))).collect();
    // The server may respell an address. So one that the request lacks stands for some recipient,
    // and then it is not certain which ones are missing.
    let strangers = counts.extract_if(|listed, _| !keys.contains(listed));
    let respelt: usize = strangers.map(|(_, count)| count).sum();
    let missing = sent_to.iter().filter(|to| {
        let count = counts.get_mut(&Some(key(to))).filter(|count| **count > 0);
        count.map(|count| *count -= 1).is_none()
    });
    let name = |to: &String| (respelt == 0 && !to.is_empty()).then(|| to.clone());
    missing.skip(respelt).map(name).collect()
}

pub(crate) fn ensure_accepted(mut recipients: Vec<RecipientOutcome>) -> Result<(), NotAccepted> {
    recipients.retain(|recipient| !recipient.is_accepted());
    if recipients.is_empty() {
        return Ok(());
    }
    Err(NotAccepted { recipients })
}

/// Makes the call an error if it is certain that nobody gets a message.
#[cfg(feature = "_client")]
pub(crate) fn check<T: View>(reply: &Response<T>) -> Result<(), Box<dyn Error + Send + Sync>> {
    let all = recipients(&**reply, reply.subjects(), reply.deviations());
    if (all.iter()).all(|recipient| matches!(recipient.acceptance, Acceptance::Rejected(_))) {
        ensure_accepted(all)?;
    }
    Ok(())
}

/// The methods of a send's reply. They are not a trait's, so that a program needs no import.
macro_rules! methods {
    ($reply:ty) => {
        #[cfg(feature = "_client")]
        impl $crate::Response<$reply> {
            /// Whether each recipient's message was accepted, and why not. A recipient whom the
            /// reply leaves out, or whose entry cannot be read, comes last and is unknown.
            #[inline]
            pub fn recipients(&self) -> Vec<$crate::RecipientOutcome> {
                $crate::acceptance::recipients(&**self, self.subjects(), self.deviations())
            }

            /// Gives an error unless the reply shows that every recipient's message was accepted.
            /// If all were rejected, the call itself has failed.
            #[inline]
            pub fn ensure_accepted(&self) -> Result<(), $crate::NotAccepted> {
                $crate::acceptance::ensure_accepted(self.recipients())
            }
        }

        impl $reply {
            /// Whether each listed recipient's message was accepted, and why not. A body that lists
            /// nobody gives one unknown. Only a call's `Response`, which has
            /// this method too, knows whom the body leaves out.
            #[inline]
            pub fn recipients(&self) -> Vec<$crate::RecipientOutcome> {
                $crate::acceptance::recipients(self, &[], &[])
            }

            /// Gives an error unless all of [`recipients`](Self::recipients) were accepted.
            #[inline]
            pub fn ensure_accepted(&self) -> Result<(), $crate::NotAccepted> {
                $crate::acceptance::ensure_accepted(self.recipients())
            }
        }
    };
}
pub(crate) use methods;
