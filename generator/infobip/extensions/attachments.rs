//! An email's attachment from bytes or from a file.

use std::path::Path;
use std::{fs, io};

use super::MediaBinaryAttachment;

impl MediaBinaryAttachment {
    /// Bytes under a file name, which also gives their media type. `new` takes any other type.
    pub fn from_bytes(file_name: impl Into<String>, bytes: impl AsRef<[u8]>) -> Self {
        let file_name = file_name.into();
        let media_type = mime_guess::from_path(&file_name).first_raw();
        let media_type = media_type.unwrap_or("application/octet-stream");
        Self::new(bytes.as_ref(), media_type, file_name)
    }

    /// Reads a whole file at once, which blocks the thread. The recipient sees its name without its folder.
    ///
    /// # Errors
    ///
    /// If the file cannot be read. The message has its path.
    pub fn from_path(path: impl AsRef<Path>) -> io::Result<Self> {
        let path = path.as_ref();
        let explain =
            |cause: io::Error| io::Error::new(cause.kind(), format!("{}: {cause}", path.display()));
        let bytes = fs::read(path).map_err(explain)?;
        let file_name = path.file_name().unwrap_or_default().to_string_lossy();
        Ok(Self::from_bytes(file_name, bytes))
    }
}
