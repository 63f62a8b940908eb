//! The cache of a secret, by Tokio's paused clock.

use std::sync::Arc;
use std::time::Duration;

use futures_util::FutureExt;
use tokio::time::{Instant, sleep};

use super::cache::{Cache, Fetch};
use crate::runtime::error::Error;

const HOUR: Duration = Duration::from_secs(3600);
const SECOND: Duration = Duration::from_secs(1);

fn giving(value: u8, delay: Duration) -> Fetch<u8> {
    Box::pin(sleep(delay).map(move |()| Ok((value, Some(HOUR)))))
}

fn unexpected() -> Fetch<u8> {
    panic!("a fetch was started")
}

#[tokio::test(start_paused = true)]
async fn a_slow_renewal_holds_up_one_call_briefly_and_then_takes_over() {
    let cache = Cache::new(None);
    cache.get(|| giving(1, Duration::ZERO)).await.unwrap();
    sleep(HOUR - 50 * SECOND).await;
    let start = Instant::now();
    assert_eq!(cache.get(|| giving(2, 10 * SECOND)).await.unwrap().value, 1);
    assert_eq!(cache.get(unexpected).await.unwrap().value, 1);
    assert!(start.elapsed() < SECOND);
    sleep(10 * SECOND).await;
    assert_eq!(cache.get(unexpected).await.unwrap().value, 2);
}

#[tokio::test(start_paused = true)]
async fn a_failed_renewal_is_tried_again_halfway_to_the_end() {
    let cache = Cache::new(None);
    cache.get(|| giving(1, Duration::ZERO)).await.unwrap();
    sleep(HOUR - 40 * SECOND).await;
    let failing = || async { Err(Error::config("down")) }.boxed();
    assert_eq!(cache.get(failing).await.unwrap().value, 1);
    sleep(19 * SECOND).await;
    assert_eq!(cache.get(unexpected).await.unwrap().value, 1);
    sleep(2 * SECOND).await;
    assert_eq!(
        cache.get(|| giving(2, Duration::ZERO)).await.unwrap().value,
        2
    );
}

#[tokio::test(start_paused = true)]
async fn a_late_refusal_spares_the_successor() {
    let cache = Cache::new(Some(1));
    let first = cache.get(unexpected).await.unwrap();
    first.refuse();
    let second = cache.get(|| giving(2, SECOND)).await.unwrap();
    first.refuse();
    assert!(Arc::ptr_eq(&second, &cache.get(unexpected).await.unwrap()));
}

#[test]
fn a_fetch_on_an_idle_runtime_holds_up_no_other_runtime() {
    let runtime = || {
        let mut builder = tokio::runtime::Builder::new_current_thread();
        builder.enable_time().start_paused(true).build().unwrap()
    };
    let (cache, idle) = (Cache::new(None), runtime());
    idle.block_on(async { assert!(cache.get(|| giving(1, SECOND)).now_or_never().is_none()) });
    let lease = runtime().block_on(async {
        let getting = cache.get(|| giving(2, SECOND));
        tokio::time::timeout(HOUR, getting).await.unwrap()
    });
    assert_eq!(lease.unwrap().value, 2);
}
