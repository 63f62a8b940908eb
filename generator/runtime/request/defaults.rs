//! What a client gives to each of its requests.

use std::time::Duration;

use http::HeaderMap;

use super::base_url::BaseUrl;

pub struct Defaults {
    pub base_url: BaseUrl,
    /// The caller's, in place of the one that the API declares.
    pub token_url: Option<String>,
    pub headers: HeaderMap,
    pub timeout: Duration,
    pub deadline: Option<Duration>,
    pub check_limits: bool,
    /// Whether a mock answers, so that no call waits.
    pub is_mock: bool,
}
