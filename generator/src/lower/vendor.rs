//! The `x-` keys of an operation that the configuration names.

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::schema::Lowerer;
use crate::document::{Endpoint, push_token};
use crate::model::{Deprecation, Operation, Rate};

#[derive(Deserialize)]
#[serde(
    tag = "type",
    rename_all = "lowercase",
    rename_all_fields = "camelCase"
)]
enum Throttling {
    Time {
        number_of_requests: std::num::NonZeroU32,
        #[serde(default)]
        number_of_time_units: u32,
        time_unit: Unit,
    },
    Token {
        burst_capacity: std::num::NonZeroU32,
        replenish_rate: f64,
        requested_tokens: Option<std::num::NonZeroU32>,
    },
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "lowercase")]
enum Unit {
    S = 1,
    M = 60,
    H = 3600,
    D = 86_400,
}

impl Throttling {
    fn rate(self) -> Option<Rate> {
        match self {
            Self::Time {
                number_of_requests,
                number_of_time_units,
                time_unit,
            } => Some(Rate::Window {
                requests: number_of_requests.get(),
                seconds: number_of_time_units.max(1).saturating_mul(time_unit as u32),
            }),
            Self::Token {
                burst_capacity,
                replenish_rate,
                requested_tokens,
            } => {
                let cost = requested_tokens.map_or(1, Into::into);
                let per_second = replenish_rate / f64::from(cost);
                let capacity = (burst_capacity.get() / cost).max(1);
                (per_second > 0.0).then_some(Rate::Bucket {
                    capacity,
                    per_second,
                })
            }
        }
    }
}

#[derive(Deserialize, Default)]
#[serde(default, rename_all = "camelCase")]
struct DeprecationNotice {
    successor_operation_id: Option<String>,
    sunset: Option<String>,
}

/// One of the versions of an operation.
#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Version {
    operation_id: String,
    #[serde(default)]
    latest: bool,
}

impl Lowerer<'_> {
    pub(super) fn read_vendor_keys(&mut self, endpoint: &Endpoint, operation: &mut Operation) {
        let keys = &self.settings.document;
        let throttling: Vec<Throttling> = self.vendor(endpoint, &keys.throttling_key);
        operation.rates = throttling
            .into_iter()
            .filter_map(Throttling::rate)
            .collect();
        operation
            .scopes
            .extend(self.vendor::<Vec<String>>(endpoint, &keys.scopes_key));
        let mark: serde_json::Value = self.vendor(endpoint, &keys.early_access_key);
        operation.docs.early_access = mark == true || mark == "true";
        let notice: DeprecationNotice = self.vendor(endpoint, &keys.deprecation_key);
        let versions: Vec<Version> = self.vendor(endpoint, &keys.versions_key);
        let latest = versions.into_iter().filter(|it| it.latest);
        let latest: Vec<_> = latest.map(|it| it.operation_id).collect();
        let latest = latest.first().filter(|_| !latest.contains(&operation.id));
        operation.deprecation = Deprecation {
            successor: notice.successor_operation_id.or(latest.cloned()),
            sunset: notice
                .sunset
                .map(|time| time.chars().take_while(|&c| c != 'T').collect()),
        };
    }

    fn vendor<T: DeserializeOwned + Default>(
        &mut self,
        endpoint: &Endpoint,
        key: &Option<String>,
    ) -> T {
        let Some((key, value)) = key
            .as_ref()
            .and_then(|key| endpoint.extensions.get_key_value(key))
        else {
            return T::default();
        };
        T::deserialize(value).unwrap_or_else(|cause| {
            self.warn(
                &push_token(endpoint.place.clone(), key),
                format!("ignored: {cause}"),
            );
            T::default()
        })
    }
}
