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
use infobip::batch::{Batcher, Summary};
use infobip::messenger::{AudienceUser, AudienceUsersResponse};

use crate::job::{Job, Result, Row};

/// Adds people to a Messenger audience, or takes them out. Reads IB_BASE_URL and IB_API_KEY.
#[derive(Parser)]
struct Arguments {
    /// The audience's id
    audience: String,
    #[command(flatten)]
    job: Job,
    /// Take them out of the audience
    #[arg(long)]
    remove: bool,
    /// Only read the phones and emails, and count them
    #[arg(long)]
    dry_run: bool,
    /// Where the lines that did not succeed are written
    #[arg(long, default_value = "sync_audience.failures.txt")]
    failures: PathBuf,
}

#[tokio::main]
async fn main() -> ExitCode {
    job::exit_code(sync(&Arguments::parse()).await)
}

async fn sync(arguments: &Arguments) -> Result<ExitCode> {
    let Arguments {
        audience,
        job,
        failures,
        ..
    } = arguments;
    let (to_do, done) = if arguments.remove {
        ("to remove from", "removed from")
    } else {
        ("to add to", "added to")
    };
    if arguments.dry_run {
        let convert = |row: &Row| user(row, job.region.as_deref());
        let to_do = format!("{to_do} the audience {audience}");
        return job.count(convert, failures, &to_do, "leave out --dry-run to send");
    }
    let messenger = Client::from_env()?.messenger();
    let batcher = || {
        let batcher = if arguments.remove {
            messenger.remove_audience_users_in_batches(audience)
        } else {
            let upload = messenger.upload_audience_users_in_batches(audience);
            Option::from(upload).ok_or("this build of the client can only --remove")?
        };
        let region = job.region.clone();
        Ok(batcher.convert_with(move |row| user(row, region.as_deref())))
    };
    let conclusion =
        |summary: Summary| format!("Users {done} the audience {audience}: {}", summary.done);
    job.run(batcher, failures, conclusion).await
}

fn user(row: &Row, region: Option<&str>) -> Result<AudienceUser> {
    let text = row.identifier()?;
    Ok(match region {
        _ if text.contains('@') => AudienceUser::from_email(text)?,
        Some(region) => AudienceUser::from_national_phone(text, region)?,
        None => AudienceUser::from_phone(text)?,
    })
}

/// Lets this program compile against a crate that was generated for removals alone. Where the
/// client has a method of this name, Rust calls that one.
#[allow(dead_code)]
trait WithoutUploads {
    fn upload_audience_users_in_batches(
        &self,
        _audience: &str,
    ) -> Option<Batcher<AudienceUser, AudienceUsersResponse>> {
        None
    }
}

impl WithoutUploads for infobip::messenger::MessengerClient {}
