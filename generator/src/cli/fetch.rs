//! The `fetch` command.

use std::path::{Path, PathBuf};
use std::time::Duration;

use super::terminal::{count, quoted, say};
use super::{Outcome, Program};
use crate::diagnostic::{Diagnostic, Error};
#[cfg(feature = "fetch")]
use crate::fetch::document as download;
use crate::output;

#[derive(clap::Args)]
pub struct Arguments {
    /// Where the document is published
    #[arg(long, default_value = "https://api.infobip.com/platform/1/openapi", value_parser = url)]
    url: String,
    /// Only this product's document, such as `sms`; it is added to the URL's path
    #[arg(long, value_name = "NAME", value_parser = product)]
    product: Option<String>,
    /// The file to replace [default: spec/published.json, or spec/published-NAME.json]
    #[arg(long, value_name = "FILE")]
    to: Option<PathBuf>,
    /// How long the whole download may take
    #[arg(long, value_name = "SECONDS", default_value_t = 120, value_parser = clap::value_parser!(u32).range(1..))]
    timeout: u32,
}

fn url(text: &str) -> Result<String, &'static str> {
    let is_http = text.starts_with("https://") || text.starts_with("http://");
    is_http
        .then(|| text.to_owned())
        .ok_or("it must start with https:// or http://")
}

fn product(text: &str) -> Result<String, &'static str> {
    let is_name = !text.is_empty()
        && text
            .chars()
            .all(|c| c.is_ascii_alphanumeric() || "-_".contains(c));
    is_name
        .then(|| text.to_owned())
        .ok_or("a product's name has only letters, digits, `-` and `_`")
}

pub fn run(program: &Program, arguments: &Arguments) -> Result<Outcome, Error> {
    let (url, file) = match &arguments.product {
        Some(product) => {
            let (path, query) = arguments.url.split_at(
                arguments
                    .url
                    .find(['?', '#'])
                    .unwrap_or(arguments.url.len()),
            );
            (
                format!("{}/{product}{query}", path.trim_end_matches('/')),
                format!("published-{product}"),
            )
        }
        None => (arguments.url.clone(), "published".to_owned()),
    };
    // Not the default spec, which is checked in: the published document has no licence.
    let to = arguments
        .to
        .clone()
        .unwrap_or_else(|| program.path(&format!("spec/{file}.json")));

    let bytes = download(&url, Duration::from_secs(arguments.timeout.into()))?;
    if std::fs::read(&to).is_ok_and(|old| old == bytes) {
        say(format_args!("{} is up to date", to.display()))?;
    } else {
        output::replace(&to, &bytes)?;
        say(format_args!(
            "{}: {} written",
            to.display(),
            count(bytes.len(), "byte")
        ))?;
    }
    suggest_next(program, &to)?;
    Ok(Outcome::Done)
}

#[cfg(not(feature = "fetch"))]
fn download(url: &str, _: Duration) -> Result<Vec<u8>, Diagnostic> {
    let cause = "this build of the generator cannot download; build it with the feature `fetch`";
    Err(Diagnostic::new(url, "", cause))
}

fn suggest_next(program: &Program, fetched: &Path) -> Result<(), Diagnostic> {
    let (command, spec) = (program.command, program.default_spec());
    let is_other = spec
        .canonicalize()
        .is_ok_and(|spec| fetched.canonicalize().is_ok_and(|fetched| fetched != spec));
    let fetched = quoted(fetched);
    if is_other {
        say(format_args!(
            "Next, see what changed: {command} diff {} {fetched}",
            quoted(spec)
        ))?;
        // The default folder belongs to the default spec.
        let out = quoted(program.path("target/published"));
        say(format_args!(
            "Then generate: {command} codegen --spec {fetched} --out {out}"
        ))?;
    } else {
        say(format_args!(
            "Next, generate: {command} codegen --spec {fetched}"
        ))?;
    }
    Ok(())
}
