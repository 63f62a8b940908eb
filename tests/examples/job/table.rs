//! Finding a table's header, and the identifier in each of its rows.

use super::quotes;
use super::records::{Record, Records, lossy};

const DELIMITERS: [u8; 4] = [b',', b';', b'\t', b'|'];
const TOTALS: [&str; 5] = ["total", "totals", "subtotal", "grand total", "sum"];
const LONGEST_TITLE: usize = 10;

pub struct Table {
    pub delimiter: u8,
    pub header: Record,
    column: usize,
    /// Whether the rows have come to the header of another table.
    has_ended: bool,
    /// Up to this line, a stray quote has put the rows in doubt.
    doubted_until: Option<usize>,
}

impl Table {
    /// Looks for `column` in `head`, the start of a file. `None` is a list of one identifier a line.
    pub fn find(head: &[u8], column: Option<&str>) -> Result<Option<Self>, String> {
        let Some(name) = column else {
            let Some((_, header)) = best_header(head, is_table, |_| true) else {
                return Ok(None);
            };
            let columns = listed(&header);
            return Err(format!(
                "this is a table. Choose one of its columns with --column: {columns}"
            ));
        };
        let names_it = |record: &Record| !places(record, name).is_empty();
        let Some((delimiter, header)) = best_header(head, |_, _| true, names_it) else {
            let header = best_header(head, is_table, |_| true);
            let header = header.or_else(|| best_header(head, |_, _| true, |_| true));
            let columns = listed(&header.ok_or("the file is empty")?.1);
            let advice = if columns.contains(char::REPLACEMENT_CHARACTER) {
                ". The header is not UTF-8: save the file in that encoding"
            } else if columns.to_lowercase().contains(&name.to_lowercase()) {
                ". Cells are separated only by a comma, a semicolon, a tab or a bar"
            } else {
                ""
            };
            return Err(format!(
                "no column is named {name:?}. There are: {columns}{advice}"
            ));
        };
        let line = header.line;
        let [column] = places(&header, name)[..] else {
            return Err(format!(
                "line {line}: several columns are named {name:?}. Rename all but one"
            ));
        };
        let table = Self {
            delimiter,
            header,
            column,
            has_ended: false,
            doubted_until: None,
        };
        // A title may list the report's filters, as in `Customer ID,all`.
        let is_filter = |record: &Record| {
            let is_pair = record.texts().count() == 2 && places(record, name) == [0];
            record.line < line && is_pair && table.header.cells.len() > 2
        };
        let mut records = Records::new(head, Some(delimiter)).flatten();
        match records.find(|record| table.is_another_header(record) && !is_filter(record)) {
            None => Ok(Some(table)),
            Some(other) => Err(format!(
                "lines {} and {} are different headers. Give each table a file of its own",
                line.min(other.line),
                line.max(other.line)
            )),
        }
    }

    /// Whether `record` is a row, and not a title, the header or a repeat of the header.
    pub fn has_row(&self, record: &Record) -> bool {
        record.line > self.header.line && !record.texts().eq(self.header.texts())
    }

    pub fn cell<'a>(&self, row: &'a Record) -> &'a [u8] {
        row.cells.get(self.column).unwrap_or_default()
    }

    /// Why the row's cell may not be its whole identifier. Call it for each row in turn.
    ///
    /// A doubt comes only from the header, the row and other rows that fail. Those are all in
    /// the file of failures, so the row fails in the same way when that is the input.
    pub fn doubt<'a>(
        &mut self,
        row: &Record,
        later: impl Iterator<Item = &'a Record>,
    ) -> Option<&'static str> {
        self.doubted_until = self.doubted_until.max(quotes::doubted_until(row, later));
        self.has_ended |= self.is_another_header(row);
        let cell = lossy(self.cell(row));
        let (width, header_width) = (row.cells.len(), self.header.cells.len());
        let is_total = |label: String| TOTALS.contains(&label.to_lowercase().trim_end_matches(':'));
        Some(if self.doubted_until >= Some(row.line) {
            "a stray quote in or near this row may have joined or split cells and lines"
        } else if self.has_ended {
            "the row belongs to a table with another header"
        } else if width > header_width || (header_width == 1 && has_row_number(&cell)) {
            "the row has more cells than the header, so its columns may have shifted. If every row \
             starts with a row name, as from R, or ends in a delimiter, add that cell to the header"
        } else if !cell.contains('@') && row.texts().next().is_some_and(is_total) {
            "this looks like a row of totals"
        } else if width == 1 && header_width > 1 && row.texts().all(|text| is_words(&text)) {
            "this looks like a footer"
        } else if width < header_width {
            "the row has fewer cells than the header, so it may be cut or have shifted"
        } else {
            return None;
        })
    }

    pub fn has_cell_after_identifier(&self, row: &Record) -> bool {
        self.column + 1 < row.cells.len()
    }

    /// Whether `record` begins a second export, which has the column among other ones.
    fn is_another_header(&self, record: &Record) -> bool {
        let cell = lossy(self.cell(record));
        !places(record, &lossy(self.cell(&self.header))).is_empty()
            && record.texts().count() > 1
            && record.texts().all(|text| is_name(&text))
            && is_name(&cell)
            && is_words(&cell)
            && !record.texts().eq(self.header.texts())
    }
}

/// Where `record` has a cell that says `name`, in any letter case.
fn places(record: &Record, name: &str) -> Vec<usize> {
    let name = name.trim().to_lowercase();
    let cells = record.cells.iter().enumerate();
    let named = cells.filter(|(_, cell)| lossy(cell).to_lowercase() == name);
    named.map(|(place, _)| place).collect()
}

/// A header of one cell does not show the delimiter, so such a row is read as one cell too.
fn has_row_number(row: &str) -> bool {
    let start = row.split_once([';', '\t']).map(|(start, _)| start);
    start.is_some_and(|start| start.parse::<u64>().is_ok())
}

/// Whether `text` could name a column.
fn is_name(text: &str) -> bool {
    text.contains(char::is_alphabetic) && !text.contains('@')
}

/// Whether `text` has nothing of a phone, an email or a usual id.
fn is_words(text: &str) -> bool {
    !text.contains(|c: char| c == '@' || c.is_ascii_digit())
}

/// A list may have a few lines with a comma, and a table a few lines of title and of footer.
fn is_table(records: &[Record], delimiter: u8) -> bool {
    let has_header = records.windows(2).take(LONGEST_TITLE + 1).any(|pair| {
        let (header, row) = (&pair[0], &pair[1]);
        header.texts().count() > 1
            && header.texts().all(|text| is_words(&text))
            && header.cells.len() == row.cells.len()
            && header.texts().next() != row.texts().next()
    });
    // Ids often have a bar, as in `auth0|123`, so only a header makes a table of such lines.
    if has_header || delimiter == b'|' {
        return has_header;
    }
    let is_wide = |record: &&Record| record.cells.len() > 1;
    let wide = records.iter().filter(is_wide).count();
    let below_title = records.iter().rev().take_while(is_wide).count();
    let is_mostly_wide = wide >= 2 && wide * 2 >= records.len();
    let has_long_title = wide >= 2 && wide == below_title && records.len() - wide <= LONGEST_TITLE;
    let is_one_value = |record: &Record| record.texts().eq([lossy(&record.written)]);
    // Tabs around a list's values are only spaces.
    if records.iter().all(is_one_value) {
        return false;
    }
    wide == records.len() || is_mostly_wide || has_long_title
}

/// Of the records that could be the header, the first with the most cells that read like names. A
/// title has fewer cells than the header, and a row has at least one number or address.
fn best_header(
    head: &[u8],
    delimiter_fits: impl Fn(&[Record], u8) -> bool,
    could_be_header: impl Fn(&Record) -> bool,
) -> Option<(u8, Record)> {
    let candidates = DELIMITERS.into_iter().flat_map(|delimiter| {
        let records: Vec<_> = Records::new(head, Some(delimiter)).flatten().collect();
        let records = delimiter_fits(&records, delimiter).then_some(records);
        let headers = records.into_iter().flatten().filter(&could_be_header);
        headers.map(move |header| (delimiter, header))
    });
    candidates.min_by_key(|(_, header)| {
        let names = header.texts().filter(|text| is_name(text)).count();
        (std::cmp::Reverse(names), header.line)
    })
}

fn listed(header: &Record) -> String {
    let names: Vec<_> = header.texts().map(|name| format!("{name:?}")).collect();
    names.join(", ")
}
