//! What the delivery reports of any channel say of each message.
// A crate may have no product with reports.
#![allow(unused_imports, unused_macros)]

pub use crate::message_records::DeliveryState;
pub(crate) use crate::message_records::Record;
use crate::message_records::first;

/// A delivery report, in the terms that all channels share.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Delivery {
    /// The id that the reply to the send gave the message.
    pub message_id: Option<String>,
    /// The recipient's phone, email address or id.
    pub to: Option<String>,
    /// The data that was sent along with the message. If it came back as an object, this is its JSON.
    pub callback_data: Option<String>,
    /// Whether the message has arrived, and why not.
    pub state: DeliveryState,
}

/// The generator implements it for each list of reports.
pub(crate) trait View {
    fn records(&self) -> Vec<Record>;
}

pub(crate) fn deliveries(reports: &impl View) -> Vec<Delivery> {
    let delivery = |record: Record| Delivery {
        message_id: first(&record.message_id),
        to: first(&record.to),
        callback_data: first(&record.callback_data),
        state: record.state("report"),
    };
    reports.records().into_iter().map(delivery).collect()
}

macro_rules! methods {
    ($reports:ty) => {
        impl $reports {
            /// What each report says of its message, in the terms that all channels share.
            #[inline]
            pub fn deliveries(&self) -> Vec<$crate::Delivery> {
                $crate::deliveries::deliveries(self)
            }
        }
    };
}
pub(crate) use methods;
