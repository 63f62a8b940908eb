//! The record of a run: a CSV with what became of each row.

use std::fs::File;
use std::path::{Path, PathBuf};

use infobip::batch::{Outcome, Reason};

use super::failures::free_name;
use super::input::Row;
use super::{Result, at, say};

/// It writes nothing if no report was asked for.
pub struct Report(Option<(PathBuf, csv::Writer<File>)>);

impl Report {
    /// An earlier report is kept, since it may be the only record of an erasure.
    pub fn create(path: Option<&Path>) -> Result<Self> {
        let Some(wanted) = path else {
            return Ok(Self(None));
        };
        let path = free_name(wanted, |_| false);
        if path != wanted {
            say(format!("The report is {}", path.display()));
        }
        let mut writer = csv::Writer::from_path(&path).map_err(at(&path))?;
        let header = writer.write_record(["line", "identifier", "outcome", "reason"]);
        header.map_err(at(&path))?;
        let mut report = Self(Some((path, writer)));
        // A report that cannot be written should stop the run before anything is sent.
        report.flush()?;
        Ok(report)
    }

    pub fn add_outcome(&mut self, row: &Row, outcome: &Outcome) -> Result<()> {
        let word = match outcome {
            Outcome::Done => "done",
            Outcome::NotFound => "not found",
            Outcome::Failed(_) => "failed",
            _ => "unknown",
        };
        self.add(row, word, outcome.reason().map_or("", Reason::message))
    }

    pub fn add(&mut self, row: &Row, outcome: &str, reason: &str) -> Result<()> {
        if let Some((path, writer)) = &mut self.0 {
            let cells = [&row.line.to_string(), &row.label(), outcome, reason];
            writer.write_record(cells.map(as_text)).map_err(at(path))?;
        }
        Ok(())
    }

    pub fn flush(&mut self) -> Result<()> {
        if let Some((path, writer)) = &mut self.0 {
            writer.flush().map_err(at(path))?;
        }
        Ok(())
    }
}

/// Puts an apostrophe before whatever a spreadsheet would run as a formula. One that expects
/// semicolons or tabs starts a new cell after each of them, so those places count too.
fn as_text(cell: &str) -> String {
    let parts = cell.split_inclusive([';', '\t', '\r', '\n']).map(|part| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        format!("{}{part}", if is_formula { "'" } else { "" })
    });
    parts.collect()
}
