//! The `fetch` command.

use std::path::{Path, PathBuf};
use std::process::ExitCode;
use std::time::Duration;

use super::Program;
use super::terminal::{count, quoted, say};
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
    let is_valid = text.starts_with("https://") || text.starts_with("http://");
    (is_valid.then(|| text.into())).ok_or("it must start with https:// or http://")
}

fn product(text: &str) -> Result<String, &'static str> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    let is_valid = !text.is_empty() && text.chars().all(is_allowed);
    (is_valid.then(|| text.into())).ok_or("a product's name has only letters, digits, `-` and `_`")
}

pub fn run(program: &Program, arguments: &Arguments) -> Result<ExitCode, Error> {
    // Not the default spec, which is checked in: the published document has no licence.
    let (mut url, mut file) = (arguments.url.clone(), "spec/published.json".to_owned());
    if let Some(product) = &arguments.product {
        let (path, query) = url.split_at(url.find(['?', '#']).unwrap_or(url.len()));
        url = format!("{}/{product}{query}", path.trim_end_matches('/'));
        file = format!("spec/published-{product}.json");
    }
    let to = arguments.to.clone().unwrap_or_else(|| program.path(&file));

    let bytes = download(&url, Duration::from_secs(arguments.timeout.into()))?;
    if std::fs::read(&to).is_ok_and(|old| old == bytes) {
        say(format_args!("{} is up to date", to.display()))?;
    } else {
        output::replace(&to, &bytes)?;
        let size = count(bytes.len(), "byte");
        say(format_args!("{}: {size} written", to.display()))?;
    }
    suggest_next(program, &to)?;
    Ok(ExitCode::SUCCESS)
}

#[cfg(not(feature = "fetch"))]
fn download(url: &str, _: Duration) -> Result<Vec<u8>, Diagnostic> {
    let cause = "this build of the generator cannot download; build it with the feature `fetch`";
    Err(Diagnostic::new(url, "", cause))
}

fn suggest_next(program: &Program, fetched: &Path) -> Result<(), Diagnostic> {
    let (command, spec) = (program.command, program.default_spec());
    let is_other = spec.exists() && spec.canonicalize().ok() != fetched.canonicalize().ok();
    let (spec, fetched) = (quoted(spec), quoted(fetched));
    let generate = format!("{command} codegen --spec {fetched}");
    if !is_other {
        return say(format_args!("Next, generate: {generate}"));
    }
    let diff = format!("{command} diff {spec} {fetched}");
    say(format_args!("Next, see what changed: {diff}"))?;
    // The default folder belongs to the default spec.
    let out = quoted(program.path("target/published"));
    say(format_args!("Then generate: {generate} --out {out}"))
}
