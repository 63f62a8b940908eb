//! Peak memory and rate of the two jobs. It takes about five minutes, and needs Linux.
//!
//! ```sh
//! cargo bench -p infobip-tests --bench batches
//! ```
//!
//! Each job is a process of its own, so its memory holds nothing of the stand-in or another job.

use std::error::Error;
use std::process::Command;
use std::time::Duration;
use std::{env, fs};

use futures_util::Stream;
use infobip::batch::Batches;
use infobip::messenger::AudienceUser;
use infobip::people::IdentityQuery;
use infobip::{Auth, Client};
use infobip_tests::stand_in::{API_KEY, StandIn};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// What the document allows both operations.
const CALLS_PER_SECOND: usize = 5;
/// Longer than the time between calls, so that one call at a time could not keep up.
const LATENCY: Duration = Duration::from_millis(500);
const LEAST_SHARE_OF_RATE: f64 = 0.9;
/// Ten times the entries may take this much more memory. The allocator alone varies by a tenth.
const MOST_GROWTH: f64 = 1.25;
const MOST_MIB: f64 = 40.0;

fn main() -> Result<()> {
    let arguments: Vec<_> = env::args().skip(1).collect();
    match &arguments.iter().map(String::as_str).collect::<Vec<_>>()[..] {
        ["job", job, entries, url] => run_job(job, entries.parse()?, url),
        [.., "--bench"] => compare(),
        // `cargo test --all-targets` runs it too.
        _ => Ok(()),
    }
}

fn compare() -> Result<()> {
    println!("| Job | Entries | Peak memory | Share of the allowed rate | 429s |");
    println!("|---|--:|--:|--:|--:|");
    let mut is_met = true;
    for job in ["erase", "audience"] {
        let small = measure(job, 100_000)?;
        let large = measure(job, 1_000_000)?;
        is_met &= small.keeps_the_rate && large.keeps_the_rate;
        is_met &= large.peak_mib <= MOST_MIB.min(small.peak_mib * MOST_GROWTH);
    }
    if is_met {
        Ok(())
    } else {
        Err("memory grew, or the rate was not kept".into())
    }
}

struct Figures {
    peak_mib: f64,
    keeps_the_rate: bool,
}

fn measure(job: &str, entries: usize) -> Result<Figures> {
    let server = StandIn::start()?;
    {
        let mut state = server.state();
        // One person in a hundred is missing, so that replies have failures to match.
        let people = (0..entries).filter(|number| job == "erase" && !number.is_multiple_of(100));
        state.account.people = people.map(|number| number.to_string()).collect();
        state
            .account
            .audiences
            .entry("news".into())
            .or_default()
            .reserve(entries);
        state.gate.calls_per_second = Some(CALLS_PER_SECOND);
        state.gate.latency = LATENCY;
    }
    let arguments = ["job", job, &entries.to_string(), server.url()];
    let output = Command::new(env::current_exe()?).args(arguments).output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    let peak_mib = String::from_utf8(output.stdout)?.trim().parse::<f64>()? / 1024.0;

    let gate = &server.state().gate;
    let arrivals = gate.arrivals.values().next().ok_or("no call was made")?;
    // The first burst is free, and would flatter the rate. A short run has little else.
    let share = arrivals
        .get(CALLS_PER_SECOND - 1..)
        .filter(|it| it.len() > 50)
        .map(|timed| {
            let calls = timed.len() - 1;
            calls as f64 / (timed[calls] - timed[0]).as_secs_f64() / CALLS_PER_SECOND as f64
        });
    let shown = match share {
        Some(share) => format!("{:.1}%", share * 100.0),
        None => "too short to tell".into(),
    };
    println!(
        "| {job} | {entries} | {peak_mib:.1} MiB | {shown} | {} |",
        gate.over_rate
    );
    let keeps_the_rate = gate.over_rate == 0 && share.is_none_or(|it| it >= LEAST_SHARE_OF_RATE);
    Ok(Figures {
        peak_mib,
        keeps_the_rate,
    })
}

/// Prints the peak resident memory, in KiB.
#[tokio::main]
async fn run_job(job: &str, entries: usize, url: &str) -> Result<()> {
    let client = Client::builder()
        .base_url(url)
        .auth(Auth::api_key(API_KEY))
        .build()?;
    if job == "erase" {
        let people = (0..entries).map(|number| IdentityQuery::external_id(number.to_string()));
        drain(
            client
                .people()
                .batch_people_delete_in_batches()
                .send(people),
            entries,
        )
        .await?;
    } else {
        let phones = (0..entries).map(|number| format!("+44 7400 {number:06}"));
        let batcher = client.messenger().upload_audience_users_in_batches("news");
        let batcher = batcher.convert_with(|phone: &String| AudienceUser::from_phone(phone));
        drain(batcher.send(phones), entries).await?;
    }
    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:"));
    println!(
        "{}",
        peak.ok_or("no VmHWM in /proc/self/status")?
            .trim_end_matches("kB")
    );
    Ok(())
}

async fn drain<T, R: Send + 'static>(
    batches: Batches<impl Stream<Item: Into<T>>, T, R>,
    entries: usize,
) -> Result<()> {
    match batches.finish().await.summary {
        summary if summary.is_success() && summary.total() == entries => Ok(()),
        summary => Err(format!("of {entries} entries, {summary}").into()),
    }
}
