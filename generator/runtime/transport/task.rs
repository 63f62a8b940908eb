//! The task in which an attempt runs, and the timer that bounds it.

use std::pin::Pin;
use std::time::Duration;

use futures_util::future::poll_immediate;
use tokio::task::{JoinError, JoinHandle};
use tokio::time::{Instant, timeout, timeout_at};
use tracing::Instrument;

use crate::runtime::after;
use crate::runtime::error::Error;

/// Runs `work` in a task of its own, which ends if the returned future is dropped.
///
/// If it `may_run_callers_code`, the first poll is in the caller's task, so that the code sees the
/// caller's task-local values.
pub async fn in_background<T: Send + 'static>(
    mut work: Pin<Box<impl Future<Output = Result<T, Error>> + Send + 'static>>,
    may_run_callers_code: bool,
) -> Result<T, Error> {
    if may_run_callers_code && let Some(outcome) = poll_immediate(&mut work).await {
        return outcome;
    }
    let mut task = AbortOnDrop(tokio::spawn(work.in_current_span()));
    match (&mut task.0).await.map_err(JoinError::try_into_panic) {
        Ok(outcome) => outcome,
        Err(Ok(panic)) => std::panic::resume_unwind(panic),
        Err(Err(_)) => {
            Err(Error::config("the Tokio runtime has shut down").maybe_carried_out(true))
        }
    }
}

pub struct AbortOnDrop<T>(pub JoinHandle<T>);

impl<T> Drop for AbortOnDrop<T> {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// A timer that fires this late shows that the thread was blocked.
const LATE: Duration = Duration::from_millis(20);
/// The time that is then left to read a reply which arrived in the meantime.
const GRACE: Duration = Duration::from_millis(500);

/// The time that one attempt has.
#[derive(Clone, Copy)]
pub struct Timer {
    allowed: Duration,
    ends: Instant,
}

impl Timer {
    pub fn start(allowed: Duration) -> Self {
        let ends = after(Instant::now(), allowed);
        Self { allowed, ends }
    }

    pub fn time_left(self) -> Duration {
        self.ends - Instant::now()
    }

    pub async fn run<F: Future>(self, mut work: Pin<&mut F>) -> Result<F::Output, Error> {
        let outcome = match timeout_at(self.ends, &mut work).await {
            Err(_) if self.ends.elapsed() >= LATE => timeout(GRACE, work).await,
            outcome => outcome,
        };
        outcome.map_err(|_| Error::timeout(self.allowed))
    }
}
