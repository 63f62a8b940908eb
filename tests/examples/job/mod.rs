//! What both jobs do around the SDK: read lines, show progress, and keep what remains to be done.

use std::error::Error;
use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Write};
use std::path::{Path, PathBuf};
use std::pin::pin;
use std::process::ExitCode;

use indicatif::{ProgressBar, ProgressStyle};
use infobip::batch::{Batcher, Entry};

pub type Result<T> = std::result::Result<T, Box<dyn Error>>;

/// A line of the input. It is kept as bytes, so that one that is not UTF-8 fails alone.
pub struct Line {
    pub number: usize,
    bytes: Vec<u8>,
}

impl Line {
    pub fn text(&self) -> Result<&str> {
        // Spreadsheets start a file with a byte-order mark.
        Ok(str::from_utf8(&self.bytes)?
            .trim_start_matches('\u{feff}')
            .trim())
    }
}

/// The lines that are not blank. Reading them moves `bar`.
pub fn lines(path: &Path, bar: &ProgressBar) -> Result<impl Iterator<Item = Result<Line>>> {
    let file = File::open(path).map_err(at(path))?;
    bar.set_length(file.metadata().map_err(at(path))?.len());
    let lines = BufReader::new(bar.wrap_read(file)).split(b'\n').zip(1..);
    let lines = lines.map(move |(bytes, number)| {
        let bytes = bytes.map_err(at(path))?;
        Ok(Line { number, bytes })
    });
    let is_blank = |line: &Line| line.text().is_ok_and(str::is_empty);
    Ok(lines.filter(move |line| !line.as_ref().is_ok_and(is_blank)))
}

/// Sends every line of `input`, and writes those that did not succeed to `failures`. After Ctrl-C,
/// it waits for the batches that are under way, and adds the lines that were never sent.
pub async fn run<R: Send + 'static>(
    batcher: Batcher<Line, R>,
    input: &Path,
    failures: &Path,
) -> Result<ExitCode> {
    let style = ProgressStyle::with_template("{bar:30} {percent}% {msg}")?;
    let bar = ProgressBar::no_length().with_style(style);
    let mut lines = lines(input, &bar)?;
    let mut remaining = Remaining::create(failures)?;

    let mut unreadable = None;
    let readable = lines
        .by_ref()
        .map_while(|line| line.map_err(|e| unreadable = Some(e)).ok());
    let mut batches = batcher.send(readable);
    let mut interrupt = pin!(tokio::signal::ctrl_c());
    let mut is_stopping = false;
    loop {
        let batch = tokio::select! {
            batch = batches.next() => batch,
            Ok(()) = &mut interrupt, if !is_stopping => {
                bar.suspend(|| eprintln!("Stopping after the batches that are under way"));
                is_stopping = true;
                batches.stop();
                continue;
            }
        };
        let Some(batch) = batch else { break };
        for entry in batch.failures() {
            remaining.add(&entry.value)?;
        }
        bar.suspend(|| explain(batch.entries()));
        bar.set_message(batches.summary().to_string());
    }
    bar.finish_and_clear();
    println!("{}", batches.summary());
    drop(batches);

    if let Some(error) = unreadable {
        return Err(error);
    }
    if is_stopping {
        lines.try_for_each(|line| remaining.add(&line?))?;
    }
    remaining.finish()
}

/// Says why entries did not succeed, once for each run of them with the same cause.
fn explain(entries: &[Entry<Line>]) {
    for run in entries.chunk_by(|a, b| a.outcome == b.outcome) {
        match run {
            [first, ..] if first.outcome.is_success() => {}
            [first, .., last] => {
                let (from, to) = (first.value.number, last.value.number);
                eprintln!("lines {from} to {to}: {}", first.outcome);
            }
            [only] => eprintln!("line {}: {}", only.value.number, only.outcome),
            [] => {}
        }
    }
}

/// The file of failures. It gets its name only at the end, since it may also be the input.
struct Remaining<'a> {
    path: &'a Path,
    partial: PathBuf,
    writer: BufWriter<File>,
    count: usize,
}

impl<'a> Remaining<'a> {
    fn create(path: &'a Path) -> Result<Self> {
        let mut partial = PathBuf::from(path);
        partial.as_mut_os_string().push(".partial");
        let writer = BufWriter::new(File::create(&partial).map_err(at(&partial))?);
        Ok(Self {
            path,
            partial,
            writer,
            count: 0,
        })
    }

    fn add(&mut self, line: &Line) -> Result<()> {
        self.count += 1;
        let line = [&line.bytes[..], b"\n"].concat();
        Ok(self.writer.write_all(&line).map_err(at(&self.partial))?)
    }

    fn finish(mut self) -> Result<ExitCode> {
        self.writer.flush().map_err(at(&self.partial))?;
        fs::rename(&self.partial, self.path).map_err(at(self.path))?;
        if self.count == 0 {
            return Ok(ExitCode::SUCCESS);
        }
        let path = self.path.display();
        println!(
            "Lines left: {}. They are in {path}, which can be the next input",
            self.count
        );
        Ok(ExitCode::FAILURE)
    }
}

/// 0 if all is done, 1 if entries remain, and 2 if the job could not be run.
pub fn exit_code(result: Result<ExitCode>) -> ExitCode {
    result.unwrap_or_else(|error| {
        eprintln!("error: {error}");
        ExitCode::from(2)
    })
}

fn at(path: &Path) -> impl Fn(io::Error) -> String {
    move |error| format!("{}: {error}", path.display())
}
