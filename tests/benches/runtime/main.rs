//! The generated crate at run time, beside what one would write by hand.
//!
//! ```sh
//! cargo xtask bench --spec FILE json calls
//! ```

mod calls;
mod derived;
mod json;

use std::env;
use std::time::{Duration, Instant};

fn main() {
    let chosen: Vec<_> = env::args().skip(1).filter(|it| it != "--bench").collect();
    let rows: [(&str, fn()); 2] = [("json", json::run), ("calls", calls::run)];
    if let Some(unknown) = chosen.iter().find(|it| rows.iter().all(|row| row.0 != *it)) {
        eprintln!("error: there is no row {unknown:?}, only `json` and `calls`");
        std::process::exit(2);
    }
    for (name, run) in rows {
        if chosen.is_empty() || chosen.iter().any(|it| it == name) {
            run();
        }
    }
}

/// The median seconds of each piece of work. They take turns, so that a slow spell meets them all.
fn in_turns<const N: usize>(rounds: usize, works: [&dyn Fn() -> Duration; N]) -> [f64; N] {
    let mut times = [(); N].map(|()| Vec::new());
    for _ in 0..rounds {
        for (times, work) in times.iter_mut().zip(works) {
            times.push(work());
        }
    }
    times.map(|mut times| {
        times.sort();
        times[rounds / 2].as_secs_f64()
    })
}

fn timed(work: impl Fn()) -> Duration {
    // Otherwise it would pay for the state in which the other side left the allocator.
    work();
    let start = Instant::now();
    work();
    start.elapsed()
}

fn verdict(is_met: bool) -> &'static str {
    if is_met { "met" } else { "MISSED" }
}
