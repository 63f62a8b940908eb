//! Finding a table's header, and the identifier in each of its rows.

use super::records::{Record, Records, lossy};

const DELIMITERS: [u8; 3] = [b',', b';', b'\t'];
/// What spreadsheets and databases write in place of a value.
const PLACEHOLDERS: [&str; 7] = ["#N/A", "#REF!", "#VALUE!", "#NAME?", "N/A", "NULL", "NAN"];
const TOTALS: [&str; 4] = ["total", "totals", "grand total", "sum"];

pub struct Table {
    pub delimiter: u8,
    pub header: Record,
    column: usize,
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
        let lower_case = name.trim().to_lowercase();
        let places = |record: &Record| -> Vec<_> {
            let cells = record.cells.iter().enumerate();
            let named = cells.filter(|(_, cell)| lossy(cell).to_lowercase() == lower_case);
            named.map(|(place, _)| place).collect()
        };
        let Some((delimiter, header)) = best_header(head, |_| true, |it| !places(it).is_empty())
        else {
            let header = best_header(head, is_table, |_| true);
            let header = header.or_else(|| best_header(head, |_| true, |_| true));
            let columns = listed(&header.ok_or("the file is empty")?.1);
            return Err(format!("no column is named {name:?}. There are: {columns}"));
        };
        match places(&header)[..] {
            [column] => Ok(Some(Self {
                delimiter,
                header,
                column,
            })),
            _ => Err(format!(
                "line {}: several columns are named {name:?}. Rename all but one",
                header.line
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

    /// Why the row's cell cannot be trusted. A wrong id erases somebody else, or passes for a person
    /// who is already gone.
    pub fn doubt(&self, row: &Record, is_last: bool) -> Option<&'static str> {
        let cell = lossy(self.cell(row)).to_uppercase();
        let mut surplus = row.cells.iter().skip(self.header.cells.len());
        let is_total = |label: String| TOTALS.contains(&label.to_lowercase().trim_end_matches(':'));
        if row.has_open_quote() {
            Some("a quote is not closed, so the lines after it were taken for part of this row")
        } else if surplus.any(|cell| !lossy(cell).is_empty()) {
            Some("the row has more cells than the header, so its columns may have shifted")
        } else if is_last && !cell.contains('@') && row.texts().next().is_some_and(is_total) {
            Some("this looks like a row of totals")
        } else if cell.is_empty() || PLACEHOLDERS.contains(&cell.as_str()) {
            Some("the row has no value in this column")
        } else if cell.contains("E+") && cell.parse::<f64>().is_ok() {
            Some("a spreadsheet has rounded this number: export the column as text")
        } else {
            None
        }
    }
}

/// A list may have a few lines with a comma, and a table a few lines of title.
fn is_table(records: &[Record]) -> bool {
    let is_wide = |record: &&Record| record.cells.len() > 1;
    let wide = records.iter().filter(is_wide).count();
    let below_title = records.iter().rev().take_while(is_wide).count();
    let is_mostly_wide = wide >= 2 && wide * 2 >= records.len();
    let has_long_title = wide >= 2 && wide == below_title && records.len() - wide <= 10;
    let is_one_value = |it: &Record| it.texts().eq([lossy(&it.written)]);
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
    delimiter_fits: impl Fn(&[Record]) -> bool,
    could_be_header: impl Fn(&Record) -> bool,
) -> Option<(u8, Record)> {
    let candidates = DELIMITERS.into_iter().flat_map(|delimiter| {
        let records: Vec<_> = Records::new(head, Some(delimiter)).flatten().collect();
        let records = delimiter_fits(&records).then_some(records);
        let headers = records.into_iter().flatten().filter(&could_be_header);
        headers.map(move |header| (delimiter, header))
    });
    let is_name = |text: &String| text.contains(char::is_alphabetic) && !text.contains('@');
    candidates.min_by_key(|(_, header)| {
        let names = header.texts().filter(is_name).count();
        (std::cmp::Reverse(names), header.line)
    })
}

fn listed(header: &Record) -> String {
    let names: Vec<_> = header.texts().map(|name| format!("{name:?}")).collect();
    names.join(", ")
}
