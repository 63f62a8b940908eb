//! The records of a text file, each with its line and its bytes as they were written.

use std::collections::VecDeque;
use std::io::{self, Read};

use csv::{ByteRecord, Reader, ReaderBuilder};

/// The most bytes of one record. It bounds the memory that a file without line ends can take.
const LONGEST_RECORD: usize = 1024 * 1024;

pub struct Record {
    /// The line on which it starts, from 1.
    pub line: usize,
    /// Bytes, so that a cell in another encoding does no harm and is kept as it is.
    pub written: Vec<u8>,
    pub cells: ByteRecord,
    /// False if the file ends in this record, as it does when it was cut.
    pub has_line_end: bool,
}

impl Record {
    /// The cells that have text, for comparing and for messages.
    pub fn texts(&self) -> impl Iterator<Item = String> {
        self.cells.iter().map(lossy).filter(|text| !text.is_empty())
    }
}

/// A cell without the spaces and quotes around it. Exports write `="007"` to keep leading zeros.
pub fn unwrapped(cell: &str) -> &str {
    let cell = cell.trim_matches(|c: char| c.is_whitespace() || "\u{feff}\u{200b}".contains(c));
    let quoted = cell.strip_prefix("=\"").or(cell.strip_prefix('"'));
    let inner = quoted.and_then(|text| text.strip_suffix('"'));
    inner
        .filter(|text| !text.contains('"'))
        .map_or(cell, str::trim)
}

pub fn lossy(cell: &[u8]) -> String {
    unwrapped(&String::from_utf8_lossy(cell)).into()
}

/// The records that are not blank.
pub struct Records<R> {
    reader: Reader<Recorder<R>>,
    line: usize,
    is_after_carriage_return: bool,
}

impl<R: Read> Records<R> {
    /// With no delimiter, quotes mean nothing, so each line is a record.
    pub fn new(source: R, delimiter: Option<u8>) -> Self {
        let reader = ReaderBuilder::new()
            .has_headers(false)
            .flexible(true)
            .quoting(delimiter.is_some())
            .delimiter(delimiter.unwrap_or(b','))
            .from_reader(Recorder {
                source,
                unclaimed: VecDeque::new(),
            });
        Self {
            reader,
            line: 1,
            is_after_carriage_return: false,
        }
    }

    /// The line on which the last whole record ended, or the one after it.
    pub fn line(&self) -> usize {
        self.line
    }

    fn read(&mut self) -> csv::Result<Option<Record>> {
        let start = self.reader.position().byte();
        let mut cells = ByteRecord::new();
        if !self.reader.read_byte_record(&mut cells)? {
            return Ok(None);
        }
        let length = (self.reader.position().byte() - start) as usize;
        let bytes: Vec<_> = self.reader.get_mut().unclaimed.drain(..length).collect();

        // The reader's own count of lines misses those that end in CR, and the blank ones before a record.
        let blanks = bytes.iter().take_while(|byte| is_line_end(byte)).count();
        let (blank, rest) = bytes.split_at(blanks);
        self.count_lines(blank);
        let line = self.line;
        self.count_lines(rest);
        let end = rest.iter().rposition(|byte| !is_line_end(byte));
        let written = rest[..end.map_or(0, |last| last + 1)].to_vec();
        Ok(Some(Record {
            line,
            has_line_end: written.len() < rest.len(),
            written,
            cells,
        }))
    }

    fn count_lines(&mut self, bytes: &[u8]) {
        for byte in bytes {
            let completes_crlf = self.is_after_carriage_return && *byte == b'\n';
            self.line += usize::from(is_line_end(byte) && !completes_crlf);
            self.is_after_carriage_return = *byte == b'\r';
        }
    }
}

impl<R: Read> Iterator for Records<R> {
    type Item = csv::Result<Record>;

    fn next(&mut self) -> Option<Self::Item> {
        let mut records = std::iter::from_fn(|| self.read().transpose());
        let is_blank = |record: &Record| record.texts().next().is_none();
        records.find(|record| !record.as_ref().is_ok_and(is_blank))
    }
}

pub fn is_line_end(byte: &u8) -> bool {
    matches!(byte, b'\r' | b'\n')
}

/// Keeps what is read until a record claims it.
struct Recorder<R> {
    source: R,
    unclaimed: VecDeque<u8>,
}

impl<R: Read> Read for Recorder<R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // The csv reader asks for more only when all that it has is part of one record.
        if self.unclaimed.len() > LONGEST_RECORD {
            let cause = "a row is longer than 1 MiB, or has a quote that is never closed";
            return Err(io::Error::other(cause));
        }
        let length = self.source.read(buffer)?;
        self.unclaimed.extend(&buffer[..length]);
        Ok(length)
    }
}
