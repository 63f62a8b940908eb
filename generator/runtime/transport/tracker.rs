//! How far a request has come, which tells whether a failed one may have been carried out.

use std::sync::{Arc, Mutex};

use crate::runtime::lock;

/// A tracker travels in its request's extensions. Clones share what it has seen.
#[derive(Clone, Default)]
pub struct Tracker(Arc<Mutex<State>>);

#[derive(Default)]
struct State {
    stage: Stage,
    sends: u32,
}

#[derive(Clone, Copy, Default, PartialEq)]
pub enum Stage {
    /// The client holds the request, while it waits for a connection or for a service to be ready.
    #[default]
    Waiting,
    /// A caller's layer holds it, and might send it by means of its own.
    InLayer,
    /// A connection or the caller's transport has taken it.
    Sent,
}

impl Tracker {
    /// A request that has been sent stays so, even if a layer passes it on again.
    pub fn enter(&self, stage: Stage) {
        let mut state = lock(&self.0);
        if state.stage != Stage::Sent {
            state.stage = stage;
        }
    }

    pub fn stage(&self) -> Stage {
        lock(&self.0).stage
    }

    /// Whether the request has not left and never will, since nothing else holds it any more.
    pub fn is_given_up_unsent(&self) -> bool {
        Arc::strong_count(&self.0) == 1 && self.stage() == Stage::Waiting
    }

    /// Notes that the innermost layer has passed the request on. A layer that retries does so again.
    pub fn count_send(&self) {
        let mut state = lock(&self.0);
        state.sends = state.sends.wrapping_add(1);
    }

    pub fn sends(&self) -> u32 {
        lock(&self.0).sends
    }
}
