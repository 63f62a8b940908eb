//! Whether a signed timestamp is recent.

use std::time::{Duration, SystemTime, UNIX_EPOCH};

use crate::runtime::wire::Timestamp;

/// As seconds this is the year 5138, and as milliseconds it is 1973.
const LEAST_MILLISECONDS: u64 = 100_000_000_000;

/// A time in the future is refused too, since it would allow replays until then.
pub fn check(sent: &[u8], tolerance: Duration) -> Result<(), String> {
    let sent = parse(sent).ok_or("has a timestamp that is no time")?;
    let (distance, side) = match sent.elapsed() {
        Ok(age) => (age, "old"),
        Err(early) => (early.duration(), "ahead"),
    };
    if distance > tolerance {
        return Err(format!(
            "has a timestamp that is {distance:.0?} {side}, and the tolerance is {tolerance:?}"
        ));
    }
    Ok(())
}

fn parse(text: &[u8]) -> Option<SystemTime> {
    let text = str::from_utf8(text).ok()?.trim();
    let since_epoch = match text.parse() {
        Ok(seconds @ ..LEAST_MILLISECONDS) => Duration::from_secs(seconds),
        Ok(milliseconds) => Duration::from_millis(milliseconds),
        Err(_) => {
            let time = text.parse::<Timestamp>().ok()?.to_jiff().ok()?;
            time.as_duration().try_into().ok()?
        }
    };
    UNIX_EPOCH.checked_add(since_epoch)
}
