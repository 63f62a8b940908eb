//! What holds for the service as a whole.

use crate::terms::Scheme;

#[derive(Debug, Default)]
pub struct Service {
    pub base_url: Option<String>,
    /// The one that `Auth::api_key` is for comes first.
    pub schemes: Vec<(String, Scheme)>,
}
