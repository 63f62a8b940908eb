//! What both jobs do around the SDK: read rows, show progress, and keep what remains to be done.

mod failures;
mod input;
mod quotes;
mod records;
mod report;
mod run;
mod table;

use std::error::Error;
use std::fmt::Display;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use infobip::batch::{Batcher, Summary};
use infobip::{IdentifierError, normalize_phone};

use self::failures::Failures;
use self::input::Input;
pub use self::input::Row;
use self::report::Report;
use self::run::Run;

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// The arguments that both programs take.
#[derive(Clone, clap::Args)]
pub struct Job {
    /// A file with one identifier a line, or a table such as a CSV export
    input: PathBuf,
    /// The header of the table's column that has the identifiers, in any letter case
    #[arg(long, value_name = "NAME")]
    pub column: Option<String>,
    /// The region of phones without a country code, such as GB
    #[arg(long, value_parser = region)]
    pub region: Option<String>,
    /// Write each row's outcome and reason to this CSV file
    #[arg(long, value_name = "FILE")]
    report: Option<PathBuf>,
}

fn region(code: &str) -> std::result::Result<String, IdentifierError> {
    match normalize_phone("", Some(code)) {
        Err(error @ IdentifierError::UnknownRegion) => Err(error),
        _ => Ok(code.into()),
    }
}

impl Job {
    /// Reads every row with `convert`, and sends nothing. It prints how many rows are `to_do`, and
    /// `how_to_send` them.
    pub fn count<T>(
        &self,
        convert: impl Fn(&Row) -> Result<T>,
        failures: &Path,
        to_do: &str,
        how_to_send: &str,
    ) -> Result<ExitCode> {
        let (input, bar) = self.open(failures)?;
        let mut report = Report::create(self.report.as_deref())?;
        let (mut readable, mut unreadable) = (0_usize, 0_usize);
        for row in input {
            let row = row?;
            if let Err(error) = convert(&row) {
                unreadable += 1;
                _ = bar.suspend(|| warn(format!("line {}: {error}", row.line)));
                report.add(&row, "failed", &error.to_string())?;
            } else {
                readable += 1;
                report.add(&row, "not sent", "this was a dry run")?;
            }
        }
        report.flush()?;
        bar.finish_and_clear();
        say(format!(
            "{readable} {to_do}, {unreadable} unreadable. Nothing was sent: {how_to_send}"
        ));
        Ok(ExitCode::from(u8::from(unreadable > 0)))
    }

    /// Sends every row, and writes those that did not succeed to `failures`. `conclude` puts the
    /// result in words.
    ///
    /// If the run must stop early, it waits for the batches that are under way, and adds the rows
    /// that were never sent.
    pub async fn run<R: Send + 'static>(
        &self,
        batcher: impl Fn() -> Result<Batcher<Row, R>>,
        failures: &Path,
        conclude: impl Fn(Summary) -> String,
    ) -> Result<ExitCode> {
        let (first, others) = (batcher()?.concurrency(1), batcher()?);
        let (mut input, bar) = self.open(failures)?;
        let failures = Failures::create(failures, input.header())?;
        let mut run = Run::new(failures, Report::create(self.report.as_deref())?, bar)?;
        // Batches go one at a time until one is answered, so that a wrong key costs one request.
        run.send(first, &mut input, |batch| batch.reply().is_some())
            .await?;
        run.send(others, &mut input, |_| false).await?;
        run.finish(input, &self.input, conclude)
    }

    /// The rows, and a bar that shows on a terminal how many of them have been read.
    fn open(&self, failures: &Path) -> Result<(Input, ProgressBar)> {
        if let Some(report) = &self.report
            && (is_same_file(report, &self.input) || is_same_file(report, failures))
        {
            return Err(at(report)("--report would overwrite the input or the failures").into());
        }
        let style = ProgressStyle::with_template("{bar:30} {percent}% {elapsed} {msg}")?;
        let bar = ProgressBar::no_length().with_style(style);
        let bar = bar.with_finish(ProgressFinish::AndClear);
        let input = Input::open(&self.input, self.column.as_deref(), &bar)?;
        bar.enable_steady_tick(Duration::from_millis(200));
        Ok((input, bar))
    }
}

/// 0 if all is done, 1 if entries remain, and 2 if the job could not be run.
pub fn exit_code(result: Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        _ = warn(format!("error: {error}"));
        ExitCode::from(2)
    })
}

/// Prints a line. Unlike `println!` it survives a closed pipe, so the failures are still saved.
fn say(line: impl Display) {
    _ = writeln!(io::stdout(), "{line}");
}

fn warn(line: impl Display) -> io::Result<()> {
    writeln!(io::stderr(), "{line}")
}

fn at<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", path.display())
}

fn folder_of(path: &Path) -> &Path {
    let folder = path
        .parent()
        .filter(|parent| !parent.as_os_str().is_empty());
    folder.unwrap_or(Path::new("."))
}

/// Whether two paths lead to one file, which need not exist yet.
fn is_same_file(a: &Path, b: &Path) -> bool {
    let resolved = |path: &Path| {
        let planned = || Some(folder_of(path).canonicalize().ok()?.join(path.file_name()?));
        path.canonicalize().ok().or_else(planned)
    };
    resolved(a).is_some_and(|a| Some(a) == resolved(b))
}
