//! Erases people from Infobip.
//!
//! ```sh
//! IB_BASE_URL=… IB_API_KEY=… cargo run --example erase_people -- crm.csv --column email --yes
//! ```

mod job;

use std::path::PathBuf;
use std::process::ExitCode;

use clap::{Parser, ValueEnum};
use infobip::Client;
use infobip::batch::Summary;
use infobip::people::IdentityQuery;
use infobip::{IdentifierError, normalize_email, normalize_phone};

use crate::job::{Job, Result, Row};

/// Erases people from Infobip. Reads IB_BASE_URL and IB_API_KEY.
#[derive(Clone, Parser)]
struct Arguments {
    #[command(flatten)]
    job: Job,
    /// What the identifiers are
    #[arg(long, default_value = "contact")]
    by: Kind,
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
    job::exit_code(erase(&Arguments::parse()).await)
}

async fn erase(arguments: &Arguments) -> Result<ExitCode> {
    let Arguments { job, failures, .. } = arguments;
    if !arguments.yes {
        let convert = |row: &Row| identity(row, arguments);
        return job.count(convert, failures, "to erase", "add --yes to erase");
    }
    let people = Client::from_env()?.people();
    let batcher = || {
        let arguments = arguments.clone();
        let batcher = people.batch_people_delete_in_batches();
        Ok(batcher.convert_with(move |row| identity(row, &arguments)))
    };
    job.run(batcher, failures, conclusion).await
}

fn identity(row: &Row, arguments: &Arguments) -> Result<IdentityQuery> {
    let text = row.identifier()?;
    let region = arguments.job.region.as_deref();
    let is_float = text
        .split_once(['.', ','])
        .is_some_and(|(whole, fraction)| {
            whole.parse::<u64>().is_ok() && fraction.parse() == Ok(0_u64)
        });
    // A misspelt identifier would match nobody, and pass for a person who is already gone.
    Ok(match arguments.by {
        Kind::Id => IdentityQuery::id(text.parse().or(Err("the id is not a whole number"))?),
        Kind::ExternalId if is_float => {
            return Err("the export may have added this `.0`: export the column as text".into());
        }
        Kind::ExternalId => IdentityQuery::external_id(text),
        Kind::Contact if text.contains('@') => {
            // The case is left as it is, in case the service minds it.
            let normal = normalize_email(text)?;
            let differs_only_in_case = normal == text.to_lowercase();
            IdentityQuery::email(if differs_only_in_case { text } else { &normal })
        }
        Kind::Contact => IdentityQuery::phone(match normalize_phone(text, region) {
            Err(error @ IdentifierError::ImpossibleNumber) => {
                former_mobile(text, region).ok_or(error)?
            }
            normal => normal?,
        }),
    })
}

/// The digits of a mobile in a form that its country has since dropped, and that a profile may
/// still have: Mexico's with a 1 after the country code, and Brazil's without their leading 9.
fn former_mobile(text: &str, region: Option<&str>) -> Option<String> {
    let written: String = text.matches(|c: char| c.is_ascii_digit()).collect();
    let is_national = !text.contains('+') && !written.starts_with("00");
    let digits = written.trim_start_matches('0');
    let digits = match (region.map(str::to_uppercase).as_deref(), digits.len()) {
        (Some("BR"), 10) if is_national => format!("55{digits}"),
        (Some("MX"), 11) if is_national => format!("52{digits}"),
        _ => digits.to_owned(),
    };
    let today = match digits.as_bytes() {
        [b'5', b'2', b'1', ..] if digits.len() == 13 => format!("52{}", &digits[3..]),
        [b'5', b'5', _, _, b'6'..=b'9', ..] if digits.len() == 12 => {
            format!("{}9{}", &digits[..4], &digits[4..])
        }
        _ => return None,
    };
    normalize_phone(&today, None).is_ok().then_some(digits)
}

fn conclusion(summary: Summary) -> String {
    if summary.done == 0 && summary.not_found > 0 {
        return "Nobody was erased. If they should have been there, check --by and --column".into();
    }
    format!("People erased: {}", summary.done)
}
