//! Replies with a `Content-Encoding`.

use std::io::Read;

use crate::Error;
use crate::runtime::describe::Operation;
use crate::runtime::{Call, Reply};
use flate2::Compression;
use flate2::read::{DeflateEncoder, GzEncoder, ZlibEncoder};
use futures_util::StreamExt;

use super::fake::{Answer, Fake};
use super::{WRITE, call};

/// The one in capitals stands for `deflate` without the zlib header.
const ENCODINGS: [&str; 5] = ["gzip", "GZIP", "x-gzip", "deflate", "DEFLATE"];

fn packed(encoding: &str, text: &str) -> Vec<u8> {
    let (text, mut bytes) = (text.as_bytes(), Vec::new());
    match encoding {
        "deflate" => ZlibEncoder::new(text, Compression::fast()).read_to_end(&mut bytes),
        "DEFLATE" => DeflateEncoder::new(text, Compression::fast()).read_to_end(&mut bytes),
        _ => GzEncoder::new(text, Compression::fast()).read_to_end(&mut bytes),
    }
    .unwrap();
    bytes
}

fn encoded(encoding: &str) -> Answer {
    Answer::ok().header("content-encoding", encoding)
}

async fn read(answer: Answer) -> Result<String, Error> {
    let builder = Fake::script([answer]).builder().max_reply_size(100_000);
    let reply = call(&builder.build().unwrap(), &WRITE).send().await?;
    Ok(reply.into_inner())
}

#[tokio::test]
async fn a_reply_is_unpacked_however_it_is_cut_into_chunks() {
    let text: String = (0..15_000).map(|number| format!("{number},")).collect();
    for encoding in ENCODINGS {
        for size in [1, 1000, usize::MAX] {
            let answer = encoded(encoding).body_in_chunks(packed(encoding, &text), size);
            assert!(read(answer).await.unwrap() == text, "{encoding} {size}");
        }
        assert_eq!(read(encoded(encoding)).await.unwrap(), "");
    }
    let two_members = [packed("gzip", "one "), packed("gzip", "two")].concat();
    let answer = encoded("gzip").body_in_chunks(two_members, 1);
    assert_eq!(read(answer).await.unwrap(), "one two");
}

#[tokio::test]
async fn the_maximum_size_counts_what_a_reply_unpacks_to() {
    for encoding in ENCODINGS {
        let of_size = |size| encoded(encoding).body(packed(encoding, &"0".repeat(size)));
        assert_eq!(read(of_size(100_000)).await.unwrap().len(), 100_000);
        let error = read(of_size(100_001)).await.unwrap_err();
        assert!(error.to_string().contains("max_reply_size"), "{error}");
        assert_eq!(error.body().len(), 100_000);
    }
}

#[tokio::test]
async fn a_reply_that_is_cut_short_or_is_not_compressed_is_an_error() {
    for encoding in ENCODINGS {
        let whole = packed(encoding, "some text that must not be taken for whole");
        let parts = (1..whole.len()).map(|length| &whole[..length]);
        for body in parts.chain([&b"plain text, in spite of the header"[..]]) {
            let error = read(encoded(encoding).body(body)).await.unwrap_err();
            assert!(error.to_string().contains("cannot be unpacked"), "{error}");
        }
    }
}

#[tokio::test]
async fn an_encoding_that_cannot_be_unpacked_is_named() {
    for encoding in ["br", "zstd", "gzip, br"] {
        let error = read(encoded(encoding).body([1, 2, 3])).await.unwrap_err();
        assert!(error.is_decode() && error.to_string().contains(encoding));
    }
    // Some servers put a charset there.
    for encoding in ["identity", "UTF-8"] {
        assert_eq!(read(encoded(encoding).body("a")).await.unwrap(), "a");
    }
}

#[tokio::test]
async fn an_error_is_unpacked_too() {
    let answer = Answer::status(400).header("content-encoding", "gzip");
    let answer = answer.body(packed("gzip", r#"{"message": "No"}"#));
    assert_eq!(read(answer).await.unwrap_err().message(), Some("No"));
}

#[tokio::test]
async fn a_download_is_unpacked_piece_by_piece() {
    static FILE: Operation = Operation {
        method: "GET",
        path: "/file",
        streamed: &[200..=200],
        ..Operation::DEFAULT
    };
    let body = packed("gzip", &"0".repeat(1 << 20));
    let answer = encoded("gzip").header("content-length", &body.len().to_string());
    let client = Fake::script([answer.body(body)]).client();
    let download = Call::new(&client, &FILE, Reply::download).send().await;
    let chunks = download.unwrap().into_inner().into_stream();
    let sizes: Vec<_> = chunks.map(|it| it.unwrap().len()).collect().await;
    assert_eq!(sizes.iter().sum::<usize>(), 1 << 20);
    assert!(sizes.iter().all(|&size| size <= 32 << 10));
}
