//! What holds for the service as a whole.

use openapiv3::APIKeyLocation;

#[derive(Debug, Default)]
pub struct Service {
    pub base_url: Option<String>,
    /// The one that `Auth::api_key` is for comes first.
    pub schemes: Vec<(String, Scheme)>,
}

/// Mirrors the runtime's `Scheme`.
#[derive(Debug, PartialEq)]
pub enum Scheme {
    ApiKey {
        location: APIKeyLocation,
        name: String,
        prefix: String,
    },
    Basic,
    Bearer,
    OAuth2 {
        token_url: String,
        credentials_in_body: bool,
    },
}
