//! What both jobs do around the SDK: read rows, show progress, and keep what remains to be done.

mod failures;
mod input;
mod records;
mod report;
mod table;

use std::error::Error;
use std::fmt::Display;
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::process::ExitCode;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use infobip::batch::{Batch, Batcher, Entry, Summary};
use infobip::messenger::{IdentifierError, normalize_phone};

use self::failures::Failures;
use self::input::Input;
pub use self::input::Row;
use self::report::Report;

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
                bar.suspend(|| eprintln!("line {}: {error}", row.line));
                report.add(&row, "failed", &error.to_string())?;
            } else {
                readable += 1;
                report.add(&row, "not sent", "this was a dry run")?;
            }
        }
        report.flush()?;
        bar.finish_and_clear();
        println!("{readable} {to_do}, {unreadable} unreadable. Nothing was sent: {how_to_send}");
        Ok(ExitCode::from(u8::from(unreadable > 0)))
    }

    /// Sends every row, and writes those that did not succeed to `failures`. `conclude` puts the
    /// result in words.
    ///
    /// After Ctrl-C, a 401 or a 403, it waits for the batches that are under way, and adds the rows
    /// that were never sent.
    pub async fn run<R: Send + 'static>(
        &self,
        batcher: impl Fn() -> Result<Batcher<Row, R>>,
        failures: &Path,
        conclude: impl Fn(Summary) -> String,
    ) -> Result<ExitCode> {
        let (first, others) = (batcher()?.concurrency(1), batcher()?);
        let (mut input, bar) = self.open(failures)?;
        let mut run = Run {
            failures: Failures::create(failures, input.header())?,
            report: Report::create(self.report.as_deref())?,
            bar,
            summary: Summary::default(),
            stop: None,
        };
        let mut interrupt = pin!(tokio::signal::ctrl_c());
        // Batches go one at a time until one is answered, so that a wrong key costs one request.
        for (batcher, is_trial) in [(first, true), (others, false)] {
            if run.stop.is_some() {
                break;
            }
            let mut unreadable = None;
            let rows = input.by_ref();
            let rows = rows.map_while(|row| row.map_err(|error| unreadable = Some(error)).ok());
            let mut batches = batcher.send(rows);
            loop {
                tokio::select! {
                    batch = batches.next() => {
                        let Some(batch) = batch else { break };
                        run.record(&batch)?;
                        if is_trial && batch.reply().is_some() {
                            batches.stop();
                        }
                    }
                    Ok(()) = &mut interrupt, if run.stop.is_none() => run.stop(Stop::Interrupted),
                }
                if run.stop.is_some() {
                    batches.stop();
                }
            }
            drop(batches);
            unreadable.map_or(Ok(()), Err)?;
        }
        input.try_for_each(|row| run.record_unsent(&row?))?;

        run.bar.finish_and_clear();
        println!("{}\n{}", run.summary, conclude(run.summary));
        run.report.flush()?;
        let left = run.failures.finish(&self.input)?;
        match run.stop {
            Some(Stop::Refused(cause)) => {
                Err(format!("check IB_API_KEY and its scopes: {cause}").into())
            }
            _ => Ok(ExitCode::from(u8::from(left > 0))),
        }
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

/// What a run has done so far.
struct Run<'a> {
    failures: Failures<'a>,
    report: Report,
    bar: ProgressBar,
    summary: Summary,
    stop: Option<Stop>,
}

/// Why a run ends early.
enum Stop {
    Interrupted,
    /// A 401 or a 403, with its message. Every later batch would get the same.
    Refused(String),
}

impl Run<'_> {
    fn record<R>(&mut self, batch: &Batch<Row, R>) -> Result<()> {
        for entry in batch.entries() {
            self.report.add_outcome(&entry.value, &entry.outcome)?;
            if !entry.outcome.is_success() {
                self.failures.add(&entry.value)?;
            }
        }
        self.summary += batch.summary();
        self.bar.suspend(|| explain(batch.entries()));
        self.bar.set_message(self.summary.to_string());
        if let Some(error) = batch.error()
            && (error.is_unauthorized() || error.is_forbidden())
            && self.stop.is_none()
        {
            self.stop(Stop::Refused(error.to_string()));
        }
        self.report.flush()
    }

    fn record_unsent(&mut self, row: &Row) -> Result<()> {
        let reason = match self.stop {
            Some(Stop::Refused(_)) => "the run stopped when its credentials were refused",
            _ => "the run was interrupted",
        };
        self.report.add(row, "not sent", reason)?;
        self.failures.add(row)
    }

    fn stop(&mut self, why: Stop) {
        let notice = "Stopping after the batches that are under way";
        self.bar.suspend(|| eprintln!("{notice}"));
        self.stop = Some(why);
    }
}

/// Says why entries did not succeed, once for each run of them with the same cause.
fn explain(entries: &[Entry<Row>]) {
    for run in entries.chunk_by(|a, b| a.outcome == b.outcome) {
        match run {
            [first, ..] if first.outcome.is_success() => {}
            [first, .., last] => {
                let (from, to) = (first.value.line, last.value.line);
                eprintln!("lines {from} to {to}: {}", first.outcome);
            }
            [only] => eprintln!("line {}: {}", only.value.line, only.outcome),
            [] => {}
        }
    }
}

/// 0 if all is done, 1 if entries remain, and 2 if the job could not be run.
pub fn exit_code(result: Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}

fn at<E: Display>(path: &Path) -> impl Fn(E) -> String {
    move |error| format!("{}: {error}", path.display())
}

fn folder_of(path: &Path) -> &Path {
    let folder = path.parent().filter(|it| !it.as_os_str().is_empty());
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
