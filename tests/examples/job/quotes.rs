//! Quotes that are out of place. One too many can turn the lines of a cell into rows that look sound.

use super::records::Record;

/// How many rows after a row are searched for the end of one of its cells.
pub const LONGEST_CELL: usize = 20;

/// The line of the last record that a stray quote puts in doubt along with `row`, if there is any.
pub fn doubted_until<'a>(
    row: &Record,
    mut later: impl Iterator<Item = &'a Record>,
) -> Option<usize> {
    // Any quote may be the stray one, since one that closes a cell too early leaves a sound row.
    if !row.written.contains(&b'"') {
        return None;
    }
    let is_stray = has_open_quote(row) || (has_unpaired_quote(row) && !has_inches(row));
    // Within a cell, each quote is doubled.
    let has_single_quote = |record: &&Record| {
        let mut runs = record.written.chunk_by(u8::eq);
        runs.any(|run| run[0] == b'"' && run.len() % 2 == 1)
    };
    let ends_cell = |record: &&Record| {
        if has_open_quote(record) {
            is_stray
        } else {
            let is_closed = |cell: &[u8]| cell.trim_ascii_end().ends_with(b"\"");
            has_unpaired_quote(record) && record.cells.iter().any(is_closed)
        }
    };
    let last = later.find(has_single_quote).filter(ends_cell);
    last.or(is_stray.then_some(row)).map(|last| last.line)
}

/// Whether a cell opens with a quote that does not close at the cell's end. The csv crate
/// accepts that, and joins the cells or lines that follow.
fn has_open_quote(record: &Record) -> bool {
    let mut rest = &record.written[..];
    for cell in &record.cells {
        let mut length = cell.len();
        if rest.starts_with(b"\"") {
            let exact = quoted(cell);
            // Spaces after the closing quote count as part of the cell.
            if !rest.starts_with(&exact) && !rest.starts_with(&quoted(cell.trim_ascii_end())) {
                return true;
            }
            length = exact.len();
        }
        rest = rest.get(length + 1..).unwrap_or_default();
    }
    false
}

fn has_unpaired_quote(record: &Record) -> bool {
    record.written.iter().filter(|&&byte| byte == b'"').count() % 2 == 1
}

/// Some exports leave the quote of `6'2"` as it is.
fn has_inches(record: &Record) -> bool {
    let mut pairs = record.written.windows(2);
    pairs.any(|pair| pair[0].is_ascii_digit() && pair[1] == b'"')
}

/// A cell as CSV writes it between quotes.
fn quoted(cell: &[u8]) -> Vec<u8> {
    let parts: Vec<_> = cell.split(|&byte| byte == b'"').collect();
    [b"\"", &parts.join(&b"\"\""[..])[..], b"\""].concat()
}
