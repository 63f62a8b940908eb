//! Waiting for a future on a plain thread.

use std::io;
use std::pin::pin;
use std::sync::{Arc, LazyLock};
use std::task::{Context, Poll, Wake, Waker};
use std::thread::{self, Thread};

use futures_util::{Stream, StreamExt};
use tokio::runtime::{Builder, Runtime};

use super::error::Error;

/// Drives the sockets and timers of all blocking calls.
static RUNTIME: LazyLock<io::Result<Runtime>> = LazyLock::new(|| {
    Builder::new_multi_thread()
        .worker_threads(1)
        .thread_name(env!("CARGO_PKG_NAME"))
        .enable_all()
        .build()
});

/// Unlike tokio's `block_on`, this does not panic on a thread that is running async code.
pub fn block_on<F: Future>(future: F) -> Result<F::Output, Error> {
    let fault = |cause| format!("cannot start the thread of blocking calls: {cause}");
    let runtime = RUNTIME.as_ref().map_err(fault).map_err(Error::config)?;
    let _entered = runtime.enter();
    let waker = Waker::from(Arc::new(Unpark(thread::current())));
    // A surrounding task's budget would never be refilled while its thread is parked.
    let mut future = pin!(tokio::task::coop::unconstrained(future));
    loop {
        match future.as_mut().poll(&mut Context::from_waker(&waker)) {
            Poll::Ready(output) => return Ok(output),
            Poll::Pending => thread::park(),
        }
    }
}

/// An iterator that blocks the thread for each item of `stream`.
pub(super) fn iterate<T>(
    stream: &mut (impl Stream<Item = Result<T, Error>> + Unpin),
) -> impl Iterator<Item = Result<T, Error>> {
    let mut stream = Some(stream);
    std::iter::from_fn(move || {
        let next = stream.as_mut()?.next();
        block_on(next).unwrap_or_else(|error| {
            stream = None;
            Some(Err(error))
        })
    })
}

struct Unpark(Thread);

impl Wake for Unpark {
    fn wake(self: Arc<Self>) {
        self.0.unpark();
    }
}
