//! The input: a list of one identifier a line, or a column of a table.

use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};

use encoding_rs_io::DecodeReaderBytesBuilder;
use indicatif::ProgressBar;

use super::records::{Record, Records, is_line_end, lossy, unwrapped};
use super::table::Table;
use super::{Result, at};

/// How much of a file is searched for a header.
const HEAD: u64 = 64 * 1024;

/// A line of a list, or a row of a table.
pub struct Row {
    pub line: usize,
    pub written: Vec<u8>,
    cell: Vec<u8>,
    doubt: Option<&'static str>,
}

impl Row {
    pub fn identifier(&self) -> Result<&str> {
        if let Some(doubt) = self.doubt {
            return Err(doubt.into());
        }
        // The decoder of UTF-16 leaves a replacement character for what it cannot read.
        let text = str::from_utf8(&self.cell).ok().map(unwrapped);
        let text = text.filter(|it| !it.contains(char::REPLACEMENT_CHARACTER));
        match text.ok_or("the identifier is not UTF-8: save the file in that encoding")? {
            text if text.contains(|c: char| c.is_control() && c != '\t') => {
                Err("the identifier has a line break or a control character".into())
            }
            text => Ok(text),
        }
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
            .is_some_and(|it| it.contains(&0))
        {
            let cause =
                "this is a workbook or another file that is not text. Save it as CSV in UTF-8";
            return Err(at(path)(cause).into());
        }
        let table = Table::find(&head, column).map_err(at(path))?;
        let text: Box<dyn Read> = Box::new(Cursor::new(head).chain(text));
        let records = Records::new(text, table.as_ref().map(|it| it.delimiter));
        Ok(Self {
            path: path.into(),
            table,
            records,
        })
    }

    /// A table's header, as it was written.
    pub fn header(&self) -> Option<&[u8]> {
        Some(&self.table.as_ref()?.header.written)
    }

    fn row(&mut self, record: Record) -> Option<Row> {
        let (cell, doubt) = match &mut self.table {
            Some(table) if !table.has_row(&record) => return None,
            Some(table) => (table.cell(&record), table.doubt(&record)),
            None => (&record.written[..], None),
        };
        Some(Row {
            line: record.line,
            cell: cell.to_vec(),
            doubt,
            written: record.written,
        })
    }
}

impl Iterator for Input {
    type Item = Result<Row>;

    fn next(&mut self) -> Option<Self::Item> {
        loop {
            match self.records.next()?.map(|record| self.row(record)) {
                Ok(None) => {}
                Ok(Some(row)) => return Some(Ok(row)),
                Err(error) => return Some(Err(at(&self.path)(error).into())),
            }
        }
    }
}
