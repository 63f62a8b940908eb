//! Reading the body of a reply: unpacked, and within the maximum size.

use std::io::{self, BufRead, Read};
use std::mem;

use bytes::{Buf, Bytes};
use flate2::bufread::{MultiGzDecoder, ZlibDecoder};
use http::header::{CONTENT_ENCODING, CONTENT_LENGTH};
use http::{HeaderMap, StatusCode};
use reqwest::Response;

use super::middleware::BoxError;
use crate::runtime::Error;

/// What arrived of a body, up to `max_size` bytes, and whether that is all of it.
pub async fn read_whole(response: &mut Response, max_size: usize) -> (Bytes, Result<(), Error>) {
    // Most bodies come in one chunk, which is not copied.
    let (mut first, mut joined) = (Bytes::new(), Vec::new());
    let stated_size = (response.content_length()).map_or(0, |it| it.min(max_size as u64) as usize);
    let outcome = loop {
        let mut chunk = match response.chunk().await {
            Ok(Some(chunk)) => chunk,
            Ok(None) => break Ok(()),
            Err(cause) => break Err(Error::network(cause)),
        };
        let room = max_size - first.len() - joined.len();
        let is_too_large = chunk.len() > room;
        chunk.truncate(room);
        if first.is_empty() && joined.is_empty() {
            first = chunk;
        } else {
            // Growing by steps would for a moment take more than the body's size. A size that is
            // stated wrongly, and cannot be had, only costs those steps.
            let _ = joined.try_reserve_exact(stated_size.saturating_sub(joined.len()));
            joined.extend_from_slice(&mem::take(&mut first));
            joined.extend_from_slice(&chunk);
        }
        if is_too_large {
            break Err(Error::too_large(max_size));
        }
    };
    let body = if joined.is_empty() {
        first
    } else {
        joined.into()
    };
    (body, outcome)
}

/// The response with a gzip or deflate `Content-Encoding` undone, piece by piece as it is read.
pub fn unpacked(mut response: Response) -> Response {
    // A range of a compressed body cannot be unpacked by itself.
    let encoding = (response.headers().get(CONTENT_ENCODING))
        .filter(|_| response.status() != StatusCode::PARTIAL_CONTENT);
    let decoder = match encoding
        .map(|it| it.as_bytes().to_ascii_lowercase())
        .as_deref()
    {
        Some(b"gzip" | b"x-gzip") => Decoder::Gzip(MultiGzDecoder::new(Input::default())),
        Some(b"deflate") => Decoder::Deflate(ZlibDecoder::new(Input::default())),
        _ => return response,
    };
    let mut headers = mem::take(response.headers_mut());
    headers.remove(CONTENT_ENCODING);
    headers.remove(CONTENT_LENGTH);
    let status = response.status();
    let chunks = futures_util::stream::try_unfold(
        (decoder, response),
        |(mut decoder, mut response)| async move {
            let chunk = decoder.next(&mut response).await?;
            Ok::<_, BoxError>(chunk.map(|chunk| (chunk, (decoder, response))))
        },
    );
    let mut unpacked = http::Response::new(reqwest::Body::wrap_stream(chunks));
    (*unpacked.status_mut(), *unpacked.headers_mut()) = (status, headers);
    unpacked.into()
}

/// The `Content-Encoding`, if it names a compression that [`unpacked`] has left in place.
pub fn remaining_compression(headers: &HeaderMap) -> Option<&str> {
    const COMPRESSIONS: [&str; 5] = ["br", "compress", "deflate", "gzip", "zstd"];
    let is_compression = |name: &str| COMPRESSIONS.contains(&&*name.trim().to_lowercase());
    let encoding = headers.get(CONTENT_ENCODING)?.to_str().ok()?;
    encoding.split(',').any(is_compression).then_some(encoding)
}

enum Decoder {
    Gzip(MultiGzDecoder<Input>),
    Deflate(ZlibDecoder<Input>),
}

impl Decoder {
    async fn next(&mut self, response: &mut Response) -> Result<Option<Vec<u8>>, BoxError> {
        // A small body can unpack to a large one without ever waiting for the network.
        tokio::task::coop::consume_budget().await;
        let mut output = vec![0; 32 << 10];
        loop {
            let (outcome, input) = match self {
                Self::Gzip(decoder) => (decoder.read(&mut output), decoder.get_mut()),
                Self::Deflate(decoder) => (decoder.read(&mut output), decoder.get_mut()),
            };
            match outcome {
                Ok(length) => {
                    output.truncate(length);
                    return Ok((length > 0).then_some(output));
                }
                Err(cause) if cause.kind() == io::ErrorKind::WouldBlock => {}
                Err(cause) => return Err(format!("it cannot be unpacked: {cause}").into()),
            }
            match response
                .chunk()
                .await
                .map_err(reqwest::Error::without_url)?
            {
                Some(chunk) => {
                    input.has_begun |= !chunk.is_empty();
                    input.chunk = chunk;
                }
                None if input.has_begun => input.has_ended = true,
                // A reply to HEAD, for one, names an encoding and has no body.
                None => return Ok(None),
            }
        }
    }
}

/// The compressed bytes at hand. It gives `WouldBlock` when the decoder needs the next chunk.
#[derive(Default)]
struct Input {
    chunk: Bytes,
    has_begun: bool,
    has_ended: bool,
}

impl BufRead for Input {
    fn fill_buf(&mut self) -> io::Result<&[u8]> {
        if self.chunk.is_empty() && !self.has_ended {
            return Err(io::ErrorKind::WouldBlock.into());
        }
        Ok(&self.chunk)
    }

    fn consume(&mut self, length: usize) {
        self.chunk.advance(length);
    }
}

impl Read for Input {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.fill_buf()?.read(buffer)?;
        self.consume(length);
        Ok(length)
    }
}
