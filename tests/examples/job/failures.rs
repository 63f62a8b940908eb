//! The file of the rows that are still to do, which can be the next input.

use std::fs;
use std::io::{BufWriter, Write};
use std::path::{Path, PathBuf};

use tempfile::NamedTempFile;

use super::input::Row;
use super::{Result, at, folder_of, is_same_file, say};

/// It gets its name only at the end, since it may also be the input.
pub struct Failures<'a> {
    path: &'a Path,
    writer: BufWriter<NamedTempFile>,
    /// A table's header, until the first row is written below it.
    header: Option<Vec<u8>>,
    count: usize,
}

impl<'a> Failures<'a> {
    pub fn create(path: &'a Path, header: Option<&[u8]>) -> Result<Self> {
        if fs::metadata(path).is_ok_and(|found| !found.is_file()) {
            return Err(at(path)("--failures must name a plain file").into());
        }
        let file = NamedTempFile::with_suffix_in(".partial", folder_of(path)).map_err(at(path))?;
        Ok(Self {
            path,
            writer: BufWriter::new(file),
            header: header.map(|header| [header, b"\n"].concat()),
            count: 0,
        })
    }

    pub fn add(&mut self, row: &Row) -> Result<()> {
        self.count += 1;
        for line in self.header.take().iter().chain([&row.written]) {
            self.writer.write_all(line).map_err(at(self.path))?;
        }
        Ok(())
    }

    /// Saves the rows, says where, and returns how many there are.
    ///
    /// An earlier file is replaced only if it is `read_input`, an input that was read to its end.
    /// It is not added to either, since its rows may be of another kind or for another audience.
    pub fn finish(self, read_input: Option<&Path>) -> Result<usize> {
        let is_input = |path: &Path| read_input.is_some_and(|input| is_same_file(path, input));
        let path = free_name(self.path, is_input);
        if self.count > 0 || path == self.path || is_input(&path) {
            let file = self.writer.into_inner().map_err(at(&path))?;
            file.as_file().sync_all().map_err(at(&path))?;
            file.persist(&path).map_err(at(&path))?;
        }
        if self.count > 0 {
            let (count, path) = (self.count, path.display());
            say(format!(
                "Lines left: {count}. They are in {path}, which can be the next input"
            ));
        }
        Ok(self.count)
    }
}

/// `wanted`, or the first numbered name that no earlier run has filled.
pub fn free_name(wanted: &Path, may_replace: impl Fn(&Path) -> bool) -> PathBuf {
    let mut path = PathBuf::from(wanted);
    let mut number = 1;
    let is_filled = |found: fs::Metadata| found.is_file() && found.len() > 0;
    while fs::metadata(&path).is_ok_and(is_filled) && !may_replace(&path) {
        say(format!(
            "{} is kept: it has lines of an earlier run",
            path.display()
        ));
        number += 1;
        path = numbered(wanted, number);
    }
    path
}

/// `left.2.txt` for `left.txt`.
fn numbered(path: &Path, number: usize) -> PathBuf {
    path.with_extension(match path.extension() {
        Some(extension) => format!("{number}.{}", extension.display()),
        None => number.to_string(),
    })
}
