//! Erases people from Infobip.
//!
//! ```sh
//! IB_BASE_URL=… IB_API_KEY=… cargo run --example erase_people -- people.txt --yes
//! ```

mod job;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use indicatif::ProgressBar;
use infobip::Client;
use infobip::messenger::{normalize_email, normalize_phone};
use infobip::people::IdentityQuery;

use crate::job::{Line, Result};

/// Erases people from Infobip. Reads IB_BASE_URL and IB_API_KEY.
#[derive(Clone, Parser)]
struct Arguments {
    /// A file with one identifier a line
    input: PathBuf,
    /// What the identifiers are
    #[arg(long, default_value = "contact")]
    by: Kind,
    /// The region of phones without a country code, such as GB
    #[arg(long)]
    region: Option<String>,
    /// Where the lines that did not succeed are written
    #[arg(long, default_value = "erase_people.failures.txt")]
    failures: PathBuf,
    /// Erase them. Without this, they are only counted
    #[arg(long)]
    yes: bool,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    /// Emails and phones
    Contact,
    /// Infobip's ids
    Id,
    /// Your own ids
    ExternalId,
}

#[tokio::main]
async fn main() -> ExitCode {
    let arguments = Arguments::parse();
    job::exit_code(if arguments.yes {
        erase(arguments).await
    } else {
        count(&arguments)
    })
}

async fn erase(arguments: Arguments) -> Result<ExitCode> {
    let Arguments {
        input, failures, ..
    } = arguments.clone();
    let batcher = Client::from_env()?
        .people()
        .batch_people_delete_in_batches()
        .convert_with(move |line| identity(line, &arguments));
    job::run(batcher, &input, &failures).await
}

fn count(arguments: &Arguments) -> Result<ExitCode> {
    let (mut readable, mut unreadable) = (0_usize, 0_usize);
    for line in job::lines(&arguments.input, &ProgressBar::hidden())? {
        let line = line?;
        match identity(&line, arguments) {
            Ok(_) => readable += 1,
            Err(error) => {
                unreadable += 1;
                eprintln!("line {}: {error}", line.number);
            }
        }
    }
    println!("{readable} to erase, {unreadable} unreadable. Nothing was sent: add --yes to erase");
    Ok(ExitCode::from(u8::from(unreadable > 0)))
}

fn identity(line: &Line, arguments: &Arguments) -> Result<IdentityQuery> {
    let text = line.text()?;
    Ok(match arguments.by {
        Kind::Id => IdentityQuery::id(text.parse()?),
        Kind::ExternalId => IdentityQuery::external_id(text),
        // A misspelt contact would match nobody, and pass for a person who is already gone.
        Kind::Contact if text.contains('@') => {
            // Only checked: the case is left as it is, in case the service minds it.
            normalize_email(text)?;
            IdentityQuery::email(text)
        }
        Kind::Contact => IdentityQuery::phone(normalize_phone(text, arguments.region.as_deref())?),
    })
}
