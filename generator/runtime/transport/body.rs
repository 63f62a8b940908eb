//! Reading the body of a reply: decompressed, and within the maximum size.

use std::pin::Pin;
use std::{io, mem};

use async_compression::tokio::bufread::{DeflateDecoder, GzipDecoder, ZlibDecoder};
use bytes::Bytes;
use futures_util::{StreamExt, TryFutureExt, TryStreamExt};
use http::StatusCode;
use http::header::{CONTENT_ENCODING, CONTENT_LENGTH};
use reqwest::Response;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::task::coop::cooperative;
use tokio_util::io::{ReaderStream, StreamReader};

use crate::runtime::error::Error;

const DECOMPRESSED_CHUNK: usize = 32 << 10;

/// What arrived of a body, up to `max_size` bytes, and whether that is all of it.
pub async fn read_whole(response: &mut Response, max_size: usize) -> (Bytes, Result<(), Error>) {
    let stated_size = response.content_length().unwrap_or(0).min(max_size as u64) as usize;
    let mut body = Vec::new();
    let outcome = loop {
        let chunk = match response.chunk().await {
            Ok(Some(chunk)) => chunk,
            Ok(None) => break Ok(()),
            Err(cause) => break Err(Error::network(cause)),
        };
        // Growing by steps would for a moment take more than the body's size. If the stated size
        // is wrong and cannot be had, the body grows by steps after all.
        let _ = body.try_reserve_exact(stated_size.saturating_sub(body.len()));
        let room = max_size - body.len();
        body.extend_from_slice(&chunk[..room.min(chunk.len())]);
        if chunk.len() > room {
            break Err(Error::too_large(max_size));
        }
    };
    (body.into(), outcome)
}

/// The response with a gzip or deflate `Content-Encoding` undone, piece by piece as it is read.
///
/// reqwest could do that, but only for its own connections, and not for a caller's transport.
pub fn decompressed(mut response: Response) -> Response {
    let status = response.status();
    let encoding = response.headers().get(CONTENT_ENCODING);
    let encoding = encoding.map(|name| name.as_bytes().to_ascii_lowercase());
    let is_gzip = match encoding.as_deref() {
        // A range of a compressed body cannot be decompressed by itself.
        _ if status == StatusCode::PARTIAL_CONTENT => return response,
        Some(b"gzip" | b"x-gzip") => true,
        Some(b"deflate") => false,
        _ => return response,
    };
    let mut headers = mem::take(response.headers_mut());
    headers.remove(CONTENT_ENCODING);
    headers.remove(CONTENT_LENGTH);
    let chunks = decoder(response, is_gzip)
        .map_ok(|decoder| ReaderStream::with_capacity(decoder, DECOMPRESSED_CHUNK))
        .try_flatten_stream()
        .map_err(|cause| format!("it cannot be unpacked: {cause}"))
        // A small body can grow to a large one without ever waiting for the network.
        .then(|chunk| cooperative(async { chunk }));
    let mut response = http::Response::new(reqwest::Body::wrap_stream(chunks));
    (*response.status_mut(), *response.headers_mut()) = (status, headers);
    response.into()
}

async fn decoder(response: Response, is_gzip: bool) -> io::Result<Pin<Box<dyn AsyncRead + Send>>> {
    let chunks = (response.bytes_stream()).map_err(|cause| io::Error::other(cause.without_url()));
    let (mut start, mut rest) = (Vec::new(), StreamReader::new(chunks.fuse()));
    (&mut rest).take(2).read_to_end(&mut start).await?;
    let input = io::Cursor::new(start.clone()).chain(rest);
    Ok(match start[..] {
        // A reply to HEAD, for one, names an encoding and has no body.
        [] => Box::pin(input),
        _ if is_gzip => {
            let mut decoder = GzipDecoder::new(input);
            decoder.multiple_members(true);
            Box::pin(decoder)
        }
        // `deflate` should have this header (RFC 1950), but some servers leave it out.
        [method, flags] if method & 0x0f == 8 && u16::from_be_bytes([method, flags]) % 31 == 0 => {
            Box::pin(ZlibDecoder::new(input))
        }
        _ => Box::pin(DeflateDecoder::new(input)),
    })
}
