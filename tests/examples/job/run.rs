//! A run that sends. However it ends, the rows that are left reach the file of failures.

use std::io;
use std::path::Path;
use std::process::ExitCode;

use indicatif::ProgressBar;
use infobip::batch::{Batch, Batcher, Entry, Summary};
use tokio::sync::mpsc::{UnboundedReceiver, unbounded_channel};

use super::failures::Failures;
use super::input::{Input, Row};
use super::report::Report;
use super::{Result, say, warn};

pub struct Run<'a> {
    failures: Failures<'a>,
    report: Report,
    bar: ProgressBar,
    signals: UnboundedReceiver<()>,
    summary: Summary,
    stop: Option<Stop>,
    /// Why the rest of the input cannot be read.
    unreadable: Option<String>,
}

/// Why a run ends early.
enum Stop {
    /// A signal came, or standard error was closed.
    Interrupted,
    /// A 401 or a 403, with its message. Every later batch would get the same.
    Refused(String),
    /// The report cannot be written.
    NoReport(String),
}

impl<'a> Run<'a> {
    pub fn new(failures: Failures<'a>, report: Report, bar: ProgressBar) -> Result<Self> {
        Ok(Self {
            failures,
            report,
            bar,
            signals: signals()?,
            summary: Summary::default(),
            stop: None,
            unreadable: None,
        })
    }

    /// Sends rows until the input ends, the run stops, or a batch `is_enough`.
    pub async fn send<R: Send + 'static>(
        &mut self,
        batcher: Batcher<Row, R>,
        input: &mut Input,
        is_enough: impl Fn(&Batch<Row, R>) -> bool,
    ) -> Result<()> {
        if self.stop.is_some() || self.unreadable.is_some() {
            return Ok(());
        }
        let mut unreadable = None;
        let rows = input.map_while(|row| row.map_err(|error| unreadable = Some(error)).ok());
        let mut batches = batcher.send(rows);
        loop {
            tokio::select! {
                batch = batches.next() => {
                    let Some(batch) = batch else { break };
                    self.record(&batch)?;
                    if is_enough(&batch) {
                        batches.stop();
                    }
                }
                Some(()) = self.signals.recv() => self.stop(Stop::Interrupted),
            }
            if self.stop.is_some() {
                batches.stop();
            }
        }
        drop(batches);
        self.unreadable = unreadable.map(|error| error.to_string());
        Ok(())
    }

    /// Adds the rows that were never sent to the failures, and saves those. `path` is the input's.
    pub fn finish(
        mut self,
        mut input: Input,
        path: &Path,
        conclude: impl Fn(Summary) -> String,
    ) -> Result<ExitCode> {
        let reason = match self.stop {
            Some(Stop::Refused(_)) => "the run stopped when its credentials were refused",
            _ => "the run was interrupted",
        };
        let mut reported = Ok(());
        while self.unreadable.is_none() {
            match input.next() {
                Some(Ok(row)) => {
                    self.failures.add(&row)?;
                    reported = reported.and_then(|()| self.report.add(&row, "not sent", reason));
                }
                Some(Err(error)) => self.unreadable = Some(error.to_string()),
                None => break,
            }
        }
        let reported = reported.and_then(|()| self.report.flush());
        self.bar.finish_and_clear();
        say(format!("{}\n{}", self.summary, conclude(self.summary)));
        let left = self
            .failures
            .finish(self.unreadable.is_none().then_some(path))?;
        if let Some(cause) = self.unreadable {
            return Err(format!("{cause}. The rows from there on were not read").into());
        }
        match self.stop {
            Some(Stop::Refused(cause)) => {
                Err(format!("check IB_API_KEY and its scopes: {cause}").into())
            }
            Some(Stop::NoReport(cause)) => Err(cause.into()),
            Some(Stop::Interrupted) | None => reported.map(|()| ExitCode::from(u8::from(left > 0))),
        }
    }

    fn record<R>(&mut self, batch: &Batch<Row, R>) -> Result<()> {
        for entry in batch.failures() {
            self.failures.add(&entry.value)?;
        }
        self.summary += batch.summary();
        self.bar.set_message(self.summary.to_string());
        if self.bar.suspend(|| explain(batch.entries())).is_err() {
            self.stop(Stop::Interrupted);
        }
        if let Some(error) = batch.error()
            && (error.is_unauthorized() || error.is_forbidden())
        {
            self.stop(Stop::Refused(error.to_string()));
        }
        let mut entries = batch.entries().iter();
        let added =
            entries.try_for_each(|entry| self.report.add_outcome(&entry.value, &entry.outcome));
        if let Err(error) = added.and_then(|()| self.report.flush()) {
            self.stop(Stop::NoReport(error.to_string()));
        }
        Ok(())
    }

    /// The first cause is the one that counts.
    fn stop(&mut self, why: Stop) {
        if self.stop.is_none() {
            _ = self
                .bar
                .suspend(|| warn("Stopping after the batches that are under way"));
            self.stop = Some(why);
        }
    }
}

/// Gives an item for each signal that asks the program to end, from now on.
fn signals() -> io::Result<UnboundedReceiver<()>> {
    #[cfg(unix)]
    let streams = {
        use tokio::signal::unix::{SignalKind, signal};
        [
            SignalKind::interrupt(),
            SignalKind::terminate(),
            SignalKind::hangup(),
        ]
        .map(signal)
    };
    #[cfg(windows)]
    let streams = [tokio::signal::windows::ctrl_c()];

    let (sender, receiver) = unbounded_channel();
    for stream in streams {
        let (mut stream, sender) = (stream?, sender.clone());
        tokio::spawn(async move { stream.recv().await.map(|()| sender.send(())) });
    }
    Ok(receiver)
}

/// Says why entries did not succeed, once for each run of them with the same cause.
fn explain(entries: &[Entry<Row>]) -> io::Result<()> {
    for run in entries.chunk_by(|a, b| a.outcome == b.outcome) {
        match run {
            [first, ..] if first.outcome.is_success() => {}
            [first, .., last] => {
                let (from, to) = (first.value.line, last.value.line);
                warn(format!("lines {from} to {to}: {}", first.outcome))?;
            }
            [only] => warn(format!("line {}: {}", only.value.line, only.outcome))?,
            [] => {}
        }
    }
    Ok(())
}
