//! Reading an upload, for one attempt at sending it.

use std::io;
use std::path::Path;
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use futures_util::stream::{self, TryStreamExt};
use tokio::io::AsyncReadExt;

use crate::runtime::lock;
use crate::runtime::upload::{Source, Upload};

const CONSUMED: &str = "the stream of an upload has been read already";

/// 0 if it is not known.
pub fn size(upload: &Upload) -> u64 {
    match &upload.source {
        Source::Bytes(bytes) => bytes.len() as u64,
        Source::Path(path, _) => path.metadata().map_or(0, |metadata| metadata.len()),
        Source::Stream(_) => 0,
    }
}

pub fn is_consumed(upload: &Upload) -> bool {
    match &upload.source {
        Source::Bytes(_) => false,
        Source::Path(_, is_drained) => is_drained.load(Ordering::Relaxed),
        Source::Stream(slot) => lock(slot).is_none(),
    }
}

/// The content, and its length if that is known.
pub async fn open(upload: &Upload) -> Result<(reqwest::Body, Option<u64>), String> {
    match &upload.source {
        Source::Bytes(bytes) => Ok((bytes.clone().into(), Some(bytes.len() as u64))),
        Source::Path(path, is_drained) => open_file(path, is_drained)
            .await
            .map_err(|cause| format!("cannot read {}: {cause}", path.display())),
        Source::Stream(_) if is_consumed(upload) => Err(CONSUMED.into()),
        Source::Stream(slot) => {
            // Taken at the first read, so that a failure to connect leaves it for a retry.
            let slot = Arc::clone(slot);
            let take = async move { lock(&slot).take().ok_or_else(|| io::Error::other(CONSUMED)) };
            let chunks = stream::once(take).try_flatten();
            Ok((reqwest::Body::wrap_stream(chunks), None))
        }
    }
}

async fn open_file(
    path: &Path,
    is_drained: &AtomicBool,
) -> io::Result<(reqwest::Body, Option<u64>)> {
    let mut file = tokio::fs::File::open(path).await?;
    let metadata = file.metadata().await?;
    if metadata.is_dir() {
        return Err(io::ErrorKind::IsADirectory.into());
    }
    if !metadata.is_file() {
        is_drained.store(true, Ordering::Relaxed);
        return Ok((file.into(), None));
    }
    // A file that the system makes up on each reading, as in `/proc`, states a size of 0.
    if metadata.len() == 0 {
        let mut content = Vec::new();
        let length = file.read_to_end(&mut content).await?;
        return Ok((content.into(), Some(length as u64)));
    }
    Ok((file.into(), Some(metadata.len())))
}
