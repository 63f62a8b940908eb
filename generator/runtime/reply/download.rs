//! A body that is read as it arrives.

use std::path::{Path, PathBuf};
use std::{io, mem};

use bytes::Bytes;
use futures_util::Stream;
use http::HeaderMap;
use http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use tokio::fs::{File, rename};
use tokio::io::AsyncWriteExt;

use super::{Origin, Unread};
use crate::runtime::classifier::{self, Expected, Verdict};
use crate::runtime::error::Kind;
use crate::runtime::{Error, charset};

/// A file that is still arriving.
///
/// The call's timeout is for each pause, not the whole. A download that breaks off gives an
/// error, never a short file. So does a success that is not the file: a 202, a 204, a 206 for
/// which no `Range` was set, an error envelope, or a web page that was not asked for.
pub struct Download {
    pub(super) origin: Box<Origin>,
    /// What has arrived and has not been handed out.
    pub(super) ready: Bytes,
    pub(super) rest: Result<Unread, Error>,
    pub(super) progress: Progress,
    /// What the classifier is to expect of the body, until it has seen its start.
    pub(super) unjudged: Option<Expected>,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Progress {
    /// The caller has been given every piece that was taken, if any was.
    Open,
    /// `bytes` or `save` has taken a piece and has not finished. If it was cancelled or has
    /// failed, that piece is lost.
    Collecting,
    /// The caller has been given all of it.
    Finished,
}

impl Download {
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
        let length = self.headers().get(CONTENT_LENGTH)?;
        length.to_str().ok()?.parse().ok()
    }

    /// The next piece, or `None` at the end.
    ///
    /// # Errors
    ///
    /// If the connection breaks or stalls, or the reply is not the file. Later calls give the
    /// same error.
    pub async fn chunk(&mut self) -> Result<Option<Bytes>, Error> {
        if self.progress == Progress::Collecting {
            return Err(self.already_read());
        }
        let chunk = self.take(Progress::Open).await?;
        if chunk.is_none() {
            self.progress = Progress::Finished;
        }
        Ok(chunk)
    }

    /// The next piece. If there is one, the download has made `progress`.
    async fn take(&mut self, progress: Progress) -> Result<Option<Bytes>, Error> {
        if let Some(expected) = self.unjudged {
            while classifier::needs_more(&self.ready) && self.arrive().await {}
            self.unjudged = None;
            if let Verdict::Failure(what) = self.origin.classify(&self.ready, expected) {
                self.rest = Err(self.origin.refused(what, mem::take(&mut self.ready)));
            }
        }
        while self.ready.is_empty() {
            if !self.arrive().await {
                return self.rest.as_ref().map(|_| None).map_err(Error::clone);
            }
        }
        self.progress = progress;
        Ok(Some(mem::take(&mut self.ready)))
    }

    /// Adds the next piece to `ready`, and says whether there was one.
    async fn arrive(&mut self) -> bool {
        let Ok(Some(response)) = &mut self.rest else {
            return false;
        };
        let pause = self.origin.request.timeout;
        let outcome = match tokio::time::timeout(pause, response.chunk()).await {
            Ok(outcome) => outcome.map_err(Error::network),
            Err(_) => Err(Error::timeout(pause)),
        };
        match outcome {
            Ok(Some(chunk)) if self.ready.is_empty() => self.ready = chunk,
            Ok(Some(chunk)) => self.ready = [&self.ready[..], &chunk].concat().into(),
            Ok(None) => self.rest = Ok(None),
            Err(error) => self.rest = Err(self.explain(error)),
        }
        matches!(self.rest, Ok(Some(_)))
    }

    /// Reads the rest into memory.
    ///
    /// # Errors
    ///
    /// If the download breaks off, is over the client's `max_reply_size`, or has been read before.
    pub async fn bytes(&mut self) -> Result<Vec<u8>, Error> {
        self.check_unread()?;
        let mut all = Vec::new();
        while let Some(chunk) = self.take(Progress::Collecting).await? {
            if chunk.len() > self.origin.cap - all.len() {
                let error = self.explain(Error::too_large(self.origin.cap));
                self.rest = Err(error.clone());
                return Err(error);
            }
            all.extend_from_slice(&chunk);
        }
        self.progress = Progress::Finished;
        Ok(all)
    }

    /// Reads the rest into memory, as text in the reply's charset.
    ///
    /// # Errors
    ///
    /// As for [`bytes`](Self::bytes).
    pub async fn text(&mut self) -> Result<String, Error> {
        let bytes = self.bytes().await?;
        Ok(charset::text(self.headers(), &bytes).into())
    }

    /// Writes the rest to a file, whatever its size, and returns the number of bytes.
    ///
    /// The file appears, or replaces an older one, only when it is whole.
    ///
    /// # Errors
    ///
    /// If the download breaks off, or the file cannot be written. Also if it has been read to its
    /// end, or by a `save` that failed or was cancelled after it had begun to write.
    pub async fn save(&mut self, path: impl AsRef<Path>) -> Result<u64, Error> {
        self.check_unread()?;
        let (path, origin) = (path.as_ref(), self.origin.clone());
        let unwritable = |cause: io::Error| {
            let text = format!("{} cannot be written: {cause}", path.display());
            let error = Error::new(Kind::File, text).with_source(cause);
            origin.explain(error, Bytes::new())
        };
        let partial = Partial(path.with_file_name(format!(".{:016x}.part", fastrand::u64(..))));
        let mut file = File::create_new(&partial.0).await.map_err(unwritable)?;
        let mut length = 0;
        while let Some(chunk) = self.take(Progress::Collecting).await? {
            file.write_all(&chunk).await.map_err(unwritable)?;
            length += chunk.len() as u64;
        }
        file.flush().await.map_err(unwritable)?;
        file.sync_data().await.map_err(unwritable)?;
        drop(file);
        rename(&partial.0, path).await.map_err(unwritable)?;
        self.progress = Progress::Finished;
        Ok(length)
    }

    fn check_unread(&self) -> Result<(), Error> {
        match self.progress {
            Progress::Open => Ok(()),
            Progress::Collecting | Progress::Finished => Err(self.already_read()),
        }
    }

    fn already_read(&self) -> Error {
        const READ: &str = "the download has been read already, whole or in part: call again";
        let broken = self.rest.as_ref().err().cloned();
        broken.unwrap_or_else(|| self.origin.unexpected(READ, Bytes::new()))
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

debug_only!(Download, |download| {
    media_type: download.media_type(),
    content_length: download.content_length(),
});
