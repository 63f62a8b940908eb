//! Printing. Unlike `println!`, none of this panics when the reader has gone, as `head` does.

use std::ffi::OsStr;
use std::fmt::Display;
use std::io::{self, Write};

/// Prints a line of the result.
pub fn say(line: impl Display) {
    let _ = writeln!(io::stdout(), "{line}");
}

/// Prints a line to standard error.
pub fn complain(line: impl Display) {
    // In one write, since standard error has no buffer.
    let _ = io::stderr().write_all(format!("{line}\n").as_bytes());
}

/// `1 file`, `2 files`.
pub fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

/// An argument as it would be typed in a shell.
pub fn quoted(argument: impl AsRef<OsStr>) -> String {
    let text = argument.as_ref().to_string_lossy();
    if !text.is_empty()
        && text
            .chars()
            .all(|c| c.is_alphanumeric() || "-_./=:@+,".contains(c))
    {
        text.into_owned()
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}
