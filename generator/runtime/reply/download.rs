//! A body that is read as it arrives.

use std::path::{Path, PathBuf};
use std::{fmt, io, mem};

use bytes::Bytes;
use futures_util::Stream;
use http::HeaderMap;
use http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use tokio::io::AsyncWriteExt;

use super::Origin;
use crate::runtime::Error;

/// A file that is still arriving.
///
/// The call's timeout limits each pause, not the whole. A download that breaks off gives an
/// error, never a short file.
pub struct Download {
    origin: Box<Origin>,
    /// What has arrived and has not been handed out.
    ready: Bytes,
    rest: Result<Option<Box<reqwest::Response>>, Error>,
}

impl Download {
    pub(super) fn new(origin: Origin, ready: Bytes, rest: Option<Box<reqwest::Response>>) -> Self {
        Self {
            origin: Box::new(origin),
            ready,
            rest: Ok(rest),
        }
    }

    /// The reply's headers.
    pub fn headers(&self) -> &HeaderMap {
        &self.origin.headers
    }

    /// The `Content-Type`.
    pub fn media_type(&self) -> Option<&str> {
        self.headers().get(CONTENT_TYPE)?.to_str().ok()
    }

    /// The `Content-Length`.
    pub fn content_length(&self) -> Option<u64> {
        self.headers()
            .get(CONTENT_LENGTH)?
            .to_str()
            .ok()?
            .parse()
            .ok()
    }

    /// The next piece, or `None` at the end.
    ///
    /// # Errors
    ///
    /// If the connection breaks or stalls. Later calls give the same error.
    pub async fn chunk(&mut self) -> Result<Option<Bytes>, Error> {
        while self.ready.is_empty() {
            let Some(response) = self.rest.as_mut().map_err(|error| error.clone())? else {
                return Ok(None);
            };
            let limit = self.origin.timeout;
            let outcome = match tokio::time::timeout(limit, response.chunk()).await {
                Ok(outcome) => outcome.map_err(Error::network),
                Err(_) => Err(Error::timeout(limit)),
            };
            match outcome {
                Ok(Some(chunk)) => self.ready = chunk,
                Ok(None) => self.rest = Ok(None),
                Err(error) => self.rest = Err(self.explain(error)),
            }
        }
        Ok(Some(mem::take(&mut self.ready)))
    }

    /// Reads the rest into memory.
    ///
    /// # Errors
    ///
    /// If the download breaks off, or is over the client's `max_reply_size`.
    pub async fn bytes(&mut self) -> Result<Vec<u8>, Error> {
        let mut all = Vec::new();
        while let Some(chunk) = self.chunk().await? {
            if chunk.len() > self.origin.cap - all.len() {
                let error = self.explain(Error::too_large(self.origin.cap));
                self.rest = Err(error.clone());
                return Err(error);
            }
            all.extend_from_slice(&chunk);
        }
        Ok(all)
    }

    /// Writes the rest to a file, whatever its size, and returns the number of bytes.
    ///
    /// The file appears, or replaces an older one, only when it is whole.
    ///
    /// # Errors
    ///
    /// If the download breaks off, or the file cannot be written.
    pub async fn save(&mut self, path: impl AsRef<Path>) -> Result<u64, Error> {
        self.save_to(path.as_ref()).await
    }

    async fn save_to(&mut self, path: &Path) -> Result<u64, Error> {
        let origin = self.origin.clone();
        let unwritable = |cause| origin.explain(Error::file(path, cause), Bytes::new());
        let partial = Partial(path.with_file_name(format!(".{:016x}.part", fastrand::u64(..))));
        let mut file = tokio::fs::File::create_new(&partial.0)
            .await
            .map_err(unwritable)?;
        let mut length = 0;
        while let Some(chunk) = self.chunk().await? {
            file.write_all(&chunk).await.map_err(unwritable)?;
            length += chunk.len() as u64;
        }
        file.flush().await.map_err(unwritable)?;
        drop(file);
        tokio::fs::rename(&partial.0, path)
            .await
            .map_err(unwritable)?;
        Ok(length)
    }

    /// The rest as a stream, which ends after an error.
    pub fn into_stream(self) -> impl Stream<Item = Result<Bytes, Error>> + Send + Unpin + 'static {
        Box::pin(futures_util::stream::try_unfold(
            self,
            |mut download| async move { Ok(download.chunk().await?.map(|chunk| (chunk, download))) },
        ))
    }

    /// The rest as a reader that blocks the thread.
    #[cfg(feature = "blocking")]
    pub fn blocking(&mut self) -> impl io::Read {
        Reader(self)
    }

    fn explain(&self, error: Error) -> Error {
        self.origin.explain(error, Bytes::new())
    }
}

/// A file that is removed unless it has been renamed, even if its download is dropped.
struct Partial(PathBuf);

impl Drop for Partial {
    fn drop(&mut self) {
        let _: io::Result<()> = std::fs::remove_file(&self.0);
    }
}

/// Apart from [`Download`], whose `bytes` would otherwise lose to that of `Read`.
#[cfg(feature = "blocking")]
struct Reader<'a>(&'a mut Download);

#[cfg(feature = "blocking")]
impl io::Read for Reader<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let chunk = crate::runtime::blocking::block_on(self.0.chunk()).and_then(|chunk| chunk);
        self.0.ready = chunk.map_err(io::Error::other)?.unwrap_or_default();
        let length = buffer.len().min(self.0.ready.len());
        buffer[..length].copy_from_slice(&self.0.ready.split_to(length));
        Ok(length)
    }
}

impl fmt::Debug for Download {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Download")
            .field("media_type", &self.media_type())
            .field("content_length", &self.content_length())
            .finish_non_exhaustive()
    }
}
