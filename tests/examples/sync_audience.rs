//! Adds people to a Messenger audience, or takes them out. Only hashes are sent.
//!
//! ```sh
//! IB_BASE_URL=… IB_API_KEY=… cargo run --example sync_audience -- AUDIENCE_ID users.txt --remove
//! ```

mod job;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use infobip::Client;
use infobip::messenger::AudienceUser;

use crate::job::{Line, Result};

/// Adds people to a Messenger audience, or takes them out. Reads IB_BASE_URL and IB_API_KEY.
#[derive(Parser)]
struct Arguments {
    /// The audience's id
    audience: String,
    /// A file with one phone or email a line
    input: PathBuf,
    /// Take them out of the audience
    #[arg(long)]
    remove: bool,
    /// The region of phones without a country code, such as GB
    #[arg(long)]
    region: Option<String>,
    /// Where the lines that did not succeed are written
    #[arg(long, default_value = "sync_audience.failures.txt")]
    failures: PathBuf,
}

#[tokio::main]
async fn main() -> ExitCode {
    job::exit_code(sync(Arguments::parse()).await)
}

async fn sync(arguments: Arguments) -> Result<ExitCode> {
    let messenger = Client::from_env()?.messenger();
    let batcher = if arguments.remove {
        messenger.remove_messenger_audience_users_in_batches(arguments.audience)
    } else {
        messenger.upload_messenger_audience_users_in_batches(arguments.audience)
    };
    let batcher = batcher.convert_with(move |line| user(line, arguments.region.as_deref()));
    job::run(batcher, &arguments.input, &arguments.failures).await
}

fn user(line: &Line, region: Option<&str>) -> Result<AudienceUser> {
    let text = line.text()?;
    Ok(match region {
        _ if text.contains('@') => AudienceUser::from_email(text)?,
        Some(region) => AudienceUser::from_national_phone(text, region)?,
        None => AudienceUser::from_phone(text)?,
    })
}
