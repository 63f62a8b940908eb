//! What an event of Voice is about, whichever of its many kinds it is.
// A crate may have no Voice.
#![allow(unused_imports, unused_macros)]

/// A field has the text of the member that the profile's view names for it.
#[derive(Default)]
pub(crate) struct Record {
    pub call_id: Vec<String>,
    pub conference_id: Vec<String>,
    pub dialog_id: Vec<String>,
}

/// The generator implements it for the union of events, which is one record.
pub(crate) trait View {
    fn records(&self) -> Vec<Record>;
}

macro_rules! methods {
    ($event:ty) => {
        impl $event {
            /// The call that this event is about, if it is about one.
            #[inline]
            pub fn call_id(&self) -> Option<String> {
                $crate::call_events::id(self, |record| record.call_id)
            }

            /// The conference that this event is about, if it is about one.
            #[inline]
            pub fn conference_id(&self) -> Option<String> {
                $crate::call_events::id(self, |record| record.conference_id)
            }

            /// The dialog that this event is about, if it is about one.
            #[inline]
            pub fn dialog_id(&self) -> Option<String> {
                $crate::call_events::id(self, |record| record.dialog_id)
            }
        }
    };
}
pub(crate) use methods;

pub(crate) fn id(event: &impl View, field: fn(Record) -> Vec<String>) -> Option<String> {
    crate::message_records::first(&field(event.records().pop()?))
}
