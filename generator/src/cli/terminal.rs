//! Printing. Unlike `println!`, it is no failure here that the reader has gone, as `head` does.

use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{self, Write};

use crate::diagnostic::Diagnostic;

/// Prints a line of the result.
pub fn say(line: impl Display) -> Result<(), Diagnostic> {
    print("standard output", io::stdout(), line)
}

/// Prints a line to standard error.
pub fn complain(line: impl Display) -> Result<(), Diagnostic> {
    print("standard error", io::stderr(), line)
}

pub fn warn(warnings: &[Diagnostic]) -> Result<(), Diagnostic> {
    (warnings.iter()).try_for_each(|warning| complain(format_args!("warning: {warning}")))
}

fn print(name: &str, mut stream: impl Write, line: impl Display) -> Result<(), Diagnostic> {
    // In one write, since standard error has no buffer.
    let fault = |cause| Diagnostic::new(name, "", format!("cannot be written: {cause}"));
    match stream.write_all(format!("{line}\n").as_bytes()) {
        Err(cause) if cause.kind() == io::ErrorKind::BrokenPipe => Ok(()),
        result => result.map_err(fault),
    }
}

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// An argument as it would be typed in a shell.
pub fn quoted(argument: impl AsRef<OsStr>) -> String {
    let text = argument.as_ref().to_string_lossy();
    let is_plain = |c: char| c.is_alphanumeric() || "-_./=:@+,".contains(c);
    if !text.is_empty() && text.chars().all(is_plain) {
        return text.into_owned();
    }
    format!("'{}'", text.replace('\'', r"'\''"))
}
