//! Work that must go on while its caller is not polled, and the timer that bounds it.

use std::future::poll_fn;
use std::pin::Pin;
use std::task::Poll;
use std::time::Duration;

use tokio::task::JoinHandle;
use tokio::time::{Instant, Sleep};
use tracing::Instrument;

use crate::runtime::Error;

/// Runs `work` in a task of its own, which ends if the returned future is dropped.
///
/// If it `may_run_callers_code`, the first poll is in the caller's task, so that the code sees the
/// caller's task-local values.
pub async fn in_background<T, F>(
    mut work: Pin<Box<F>>,
    may_run_callers_code: bool,
) -> Result<T, Error>
where
    T: Send + 'static,
    F: Future<Output = Result<T, Error>> + Send + ?Sized + 'static,
{
    if may_run_callers_code
        && let Poll::Ready(outcome) =
            poll_fn(|context| Poll::Ready(work.as_mut().poll(context))).await
    {
        return outcome;
    }
    let mut task = AbortOnDrop(tokio::spawn(work.in_current_span()));
    (&mut task.0)
        .await
        .unwrap_or_else(|cause| match cause.try_into_panic() {
            Ok(panic) => std::panic::resume_unwind(panic),
            Err(_) => Err(Error::config("the Tokio runtime has shut down").maybe_carried_out(true)),
        })
}

struct AbortOnDrop<T>(JoinHandle<T>);

impl<T> Drop for AbortOnDrop<T> {
    fn drop(&mut self) {
        self.0.abort();
    }
}

/// A timer that fires this late shows that the thread was blocked.
const LATE: Duration = Duration::from_millis(20);
/// The time that is then left to read a reply which arrived in the meantime.
const GRACE: Duration = Duration::from_millis(500);

/// The end of one attempt.
pub struct Timer<'a> {
    sleep: Pin<&'a mut Sleep>,
    is_extended: bool,
}

impl<'a> Timer<'a> {
    pub fn new(sleep: Pin<&'a mut Sleep>) -> Self {
        let is_extended = false;
        Self { sleep, is_extended }
    }

    /// The output of `work`, or `None` if time ran out.
    pub async fn run<F: Future>(&mut self, mut work: Pin<&mut F>) -> Option<F::Output> {
        poll_fn(|context| {
            if let Poll::Ready(output) = work.as_mut().poll(context) {
                return Poll::Ready(Some(output));
            }
            while self.sleep.as_mut().poll(context).is_ready() {
                let now = Instant::now();
                if self.is_extended || now - self.sleep.deadline() < LATE {
                    return Poll::Ready(None);
                }
                self.is_extended = true;
                self.sleep.as_mut().reset(now + GRACE);
            }
            Poll::Pending
        })
        .await
    }
}
