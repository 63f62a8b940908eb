//! The input: a list of one identifier a line, or a column of a table.

use std::collections::{HashSet, VecDeque};
use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use indicatif::ProgressBar;

use super::quotes::LONGEST_CELL;
use super::records::{Record, Records, is_line_end, lossy, unwrapped};
use super::table::Table;
use super::{Result, at};

/// How much of a file is searched for a header.
const HEAD: u64 = 64 * 1024;
const MOST_DOMAINS: usize = 1_000;
const MAY_BE_CUT: &str =
    "the file ends in this identifier, so it may be cut. If it is whole, add a line break";
/// What spreadsheets, databases, R and Python write in place of a value.
const PLACEHOLDERS: [&str; 14] = [
    "#DIV/0!", "#N/A", "#NAME?", "#NULL!", "#NUM!", "#REF!", "#VALUE!", "<NA>", "N/A", "NA", "NAN",
    "NONE", "NULL", "\\N",
];

/// A line of a list, or a row of a table.
pub struct Row {
    pub line: usize,
    /// Its bytes, with a line feed for its line end. A doubtful row that had none gets none, or it
    /// would look whole in the file of failures.
    pub written: Vec<u8>,
    cell: Vec<u8>,
    doubt: Option<&'static str>,
}

impl Row {
    /// The identifier, or why it cannot be trusted. A wrong one erases somebody else, or passes for
    /// a person who is already gone.
    pub fn identifier(&self) -> Result<&str> {
        if let Some(doubt) = self.doubt {
            return Err(doubt.into());
        }
        // The decoder of UTF-16 leaves a replacement character for what it cannot read.
        let text = str::from_utf8(&self.cell).ok().map(unwrapped);
        let text = text.filter(|text| !text.contains(char::REPLACEMENT_CHARACTER));
        let text = text.ok_or("the identifier is not UTF-8: save the file in that encoding")?;
        let capitals = text.to_uppercase();
        // `12E45` alone is more likely a hexadecimal id than a number.
        let has_exponent = capitals.contains('E') && text.contains(['.', ',', '+']);
        let doubt = if text.contains(|c: char| c.is_control() && c != '\t') {
            "the identifier has a line break or a control character"
        } else if text.contains('"') {
            "the identifier has a stray quote"
        } else if text.is_empty() || PLACEHOLDERS.contains(&capitals.as_str()) {
            "the row has no value for the identifier"
        } else if has_exponent && text.replace(',', ".").parse::<f64>().is_ok() {
            "a spreadsheet has rounded this number: export the column as text"
        } else {
            return Ok(text);
        };
        Err(doubt.into())
    }

    /// The identifier, even one that cannot be read.
    pub fn label(&self) -> String {
        lossy(&self.cell)
    }
}

/// The rows that are not blank. They are read as they are needed.
pub struct Input {
    path: PathBuf,
    table: Option<Table>,
    records: Records<Box<dyn Read>>,
    /// The records that have been read ahead. An error is the last.
    later: VecDeque<csv::Result<Record>>,
    /// The first domains of the emails.
    domains: HashSet<String>,
}

impl Input {
    /// Reading the rows moves `bar`.
    pub fn open(path: &Path, column: Option<&str>, bar: &ProgressBar) -> Result<Self> {
        let file = File::open(path).map_err(at(path))?;
        bar.set_length(file.metadata().map_err(at(path))?.len());
        let mut text = DecodeReaderBytesBuilder::new()
            .utf8_passthru(true)
            .strip_bom(true)
            .build(bar.wrap_read(file));
        let mut head = Vec::new();
        let start = text.by_ref().take(HEAD).read_to_end(&mut head);
        start.map_err(at(path))?;
        if head
            .split(is_line_end)
            .next()
            .is_some_and(|line| line.contains(&0))
        {
            let cause =
                "this is a workbook or another file that is not text. Save it as CSV in UTF-8";
            return Err(at(path)(cause).into());
        }
        let table = Table::find(&head, column).map_err(at(path))?;
        let text: Box<dyn Read> = Box::new(Cursor::new(head).chain(text));
        let records = Records::new(text, table.as_ref().map(|table| table.delimiter));
        Ok(Self {
            path: path.into(),
            table,
            records,
            later: VecDeque::new(),
            domains: HashSet::new(),
        })
    }

    /// A table's header, as it was written.
    pub fn header(&self) -> Option<&[u8]> {
        Some(&self.table.as_ref()?.header.written)
    }

    fn row(&mut self, record: Record) -> Option<Row> {
        let (cell, doubt) = match &mut self.table {
            Some(table) if !table.has_row(&record) => return None,
            Some(table) => {
                let doubt = table.doubt(&record, self.later.iter().flatten());
                (table.cell(&record), doubt)
            }
            None => (&record.written[..], None),
        };
        let cell = cell.to_vec();
        let is_whole = self.is_whole(&record, &lossy(&cell));
        let doubt = doubt.or((!is_whole).then_some(MAY_BE_CUT));
        let mut written = record.written;
        if record.has_line_end || doubt.is_none() {
            written.push(b'\n');
        }
        Some(Row {
            line: record.line,
            written,
            cell,
            doubt,
        })
    }

    /// Whether something shows that the file was not cut inside `identifier`.
    fn is_whole(&mut self, record: &Record, identifier: &str) -> bool {
        let domain = identifier.rsplit_once('@').map(|(_, domain)| domain);
        let is_whole = record.has_line_end
            || record.written.ends_with(b"\"")
            || (self.table.as_ref()).is_some_and(|table| table.has_cell_after_identifier(record))
            || domain.is_some_and(|domain| self.is_whole_domain(domain));
        if self.domains.len() < MOST_DOMAINS {
            self.domains.extend(domain.map(String::from));
        }
        is_whole
    }

    /// Whether an earlier email has this domain, and none a longer one such as `example.com.br`.
    fn is_whole_domain(&self, domain: &str) -> bool {
        let candidates = self
            .domains
            .iter()
            .filter(|known| known.starts_with(domain));
        candidates.eq([domain])
    }

    fn next_record(&mut self) -> Option<csv::Result<Record>> {
        while self.later.len() <= LONGEST_CELL && self.later.back().is_none_or(|last| last.is_ok())
        {
            let Some(record) = self.records.next() else {
                break;
            };
            self.later.push_back(record);
        }
        self.later.pop_front()
    }
}

impl Iterator for Input {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.next_record()?.map(|record| self.row(record)) {
                Ok(None) => {}
                Ok(Some(row)) => return Some(Ok(row)),
                Err(error) => {
                    let cause = format!("from line {} on: {error}", self.records.line());
                    return Some(Err(at(&self.path)(cause).into()));
                }
            }
        }
    }
}
