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
    if !text.starts_with("https://") && !text.starts_with("http://") {
        return Err("it must start with https:// or http://");
    }
    Ok(text.into())
}

fn product(text: &str) -> Result<String, &'static str> {
    let is_allowed = |c: char| c.is_ascii_alphanumeric() || "-_".contains(c);
    if text.is_empty() || !text.chars().all(is_allowed) {
        return Err("a product's name has only letters, digits, `-` and `_`");
    }
    Ok(text.into())
}

pub fn run(program: &Program, arguments: &Arguments) -> Result<Outcome, Error> {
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
    Ok(Outcome::Done)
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
    say(format_args!(
        "Next, see what changed: {command} diff {spec} {fetched}"
    ))?;
    // The default folder belongs to the default spec.
    let out = quoted(program.path("target/published"));
    say(format_args!("Then generate: {generate} --out {out}"))
}
