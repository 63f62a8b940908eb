//! Downloads a published document. Nothing else in the generator uses the network.

use std::io::{ErrorKind, Read};
use std::path::Path;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressDrawTarget, ProgressStyle};
use ureq::Error::{Io, StatusCode, Timeout};
use ureq::tls::TlsConfig;

use crate::diagnostic::{Diagnostic, Error};
use crate::document::{MAX_BYTES, MAX_MIB, Source};

const USER_AGENT: &str = concat!(env!("CARGO_PKG_NAME"), "/", env!("CARGO_PKG_VERSION"));

/// The bytes at `url`, once they are known to be a whole OpenAPI document.
pub fn document(url: &str, timeout: Duration) -> Result<Vec<u8>, Error> {
    let bytes = download(url, timeout).map_err(|cause| Diagnostic::new(url, "", cause))?;
    Source::new(Path::new(url), &bytes)?;
    Ok(bytes)
}

fn download(url: &str, timeout: Duration) -> Result<Vec<u8>, String> {
    let explain = |error| match error {
        StatusCode(status) => format!("the server answered with status {status}"),
        Timeout(_) => format!("the download timed out after {timeout:?}; --timeout allows more"),
        Io(error) if error.kind() == ErrorKind::UnexpectedEof => {
            "the connection was cut before the document ended".to_owned()
        }
        error => format!("the download failed: {error}"),
    };
    #[expect(
        deprecated,
        reason = "it lacks post-quantum key exchange, which a public file can do without"
    )]
    let provider = rustls::crypto::ring::default_provider().into();
    let tls = TlsConfig::builder().unversioned_rustls_crypto_provider(provider);
    let agent = ureq::Agent::config_builder()
        .timeout_global(Some(timeout))
        .user_agent(USER_AGENT)
        .accept("application/json, application/yaml;q=0.9, */*;q=0.1")
        .tls_config(tls.build())
        .build()
        .new_agent();
    let body = agent.get(url).call().map_err(explain)?.into_body();

    let length = body.content_length();
    let template = match length {
        Some(_) => "{wide_bar} {bytes} of {total_bytes}",
        None => "{spinner} {bytes}",
    };
    // It is drawn only when standard error is a terminal, and cleared when it is dropped.
    let progress = ProgressBar::with_draw_target(length, ProgressDrawTarget::stderr());
    progress.set_style(ProgressStyle::with_template(template).expect("both templates are valid"));
    let (reader, mut bytes) = (progress.wrap_read(body.into_reader()), Vec::new());
    let read = reader.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes);
    let fits = read.map_err(|error| explain(error.into()))? <= MAX_BYTES;
    let too_large = || format!("the reply is larger than the limit of {MAX_MIB} MiB");
    fits.then_some(bytes).ok_or_else(too_large)
}
