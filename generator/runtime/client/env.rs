//! Settings from environment variables.

use std::collections::BTreeSet;
use std::env::{self, VarError};

use crate::runtime::auth::Auth;
use crate::runtime::describe::Scheme;
use crate::runtime::error::Error;
use crate::service::SERVICE;

fn full_name(name: &str) -> String {
    format!("{}_{name}", SERVICE.env_prefix)
}

/// A variable that is empty counts as not set.
pub fn variable(name: &str) -> Result<Option<String>, Error> {
    let name = full_name(name);
    match env::var(&name) {
        Ok(value) => Ok(Some(value).filter(|value| !value.trim().is_empty())),
        Err(VarError::NotPresent) => Ok(None),
        Err(VarError::NotUnicode(_)) => Err(Error::config(format!("{name} is not UTF-8"))),
    }
}

fn pair(first: &str, second: &str) -> Result<Option<(String, String)>, Error> {
    let (set, missing) = match (variable(first)?, variable(second)?) {
        (Some(first), Some(second)) => return Ok(Some((first, second))),
        (None, None) => return Ok(None),
        (Some(_), None) => (full_name(first), full_name(second)),
        (None, Some(_)) => (full_name(second), full_name(first)),
    };
    Err(Error::config(format!("{set} is set, but {missing} is not")))
}

pub fn auth() -> Result<Option<Auth>, Error> {
    let found = [
        variable("API_KEY")?.map(Auth::api_key),
        variable("BEARER_TOKEN")?.map(Auth::bearer),
        pair("CLIENT_ID", "CLIENT_SECRET")?.map(|(id, secret)| Auth::oauth2(id, secret)),
        pair("USERNAME", "PASSWORD")?.map(|(name, password)| Auth::basic(name, password)),
    ];
    let auth = found.into_iter().flatten().reduce(Auth::and);
    if auth.is_some() || SERVICE.schemes.is_empty() {
        return Ok(auth);
    }
    let prefix = SERVICE.env_prefix;
    let choices = SERVICE.schemes.iter().map(|(_, scheme)| match scheme {
        Scheme::ApiKey { .. } => full_name("API_KEY"),
        Scheme::Bearer => full_name("BEARER_TOKEN"),
        Scheme::OAuth2 { .. } => format!("{prefix}_CLIENT_ID and {prefix}_CLIENT_SECRET"),
        Scheme::Basic => format!("{prefix}_USERNAME and {prefix}_PASSWORD"),
    });
    let choices: Vec<_> = choices.collect::<BTreeSet<_>>().into_iter().collect();
    let choices = choices.join(", or ");
    let text = format!("the environment has no credentials: set {choices}");
    Err(Error::config(text))
}
