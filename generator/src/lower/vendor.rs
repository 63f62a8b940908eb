//! The `x-` keys of an operation that the configuration names.

use std::num::NonZeroU32;

use serde::Deserialize;
use serde::de::DeserializeOwned;

use super::schema::Lowerer;
use crate::document::{Endpoint, push_token};
use crate::model::{Deprecation, Operation, Rate};

#[derive(Deserialize)]
#[serde(tag = "type", rename_all = "lowercase")]
enum Throttling {
    Time(Window),
    Token(Bucket),
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Window {
    number_of_requests: NonZeroU32,
    #[serde(default)]
    number_of_time_units: u32,
    time_unit: Unit,
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
struct Bucket {
    burst_capacity: NonZeroU32,
    replenish_rate: f64,
    requested_tokens: Option<NonZeroU32>,
}

#[derive(Deserialize, Clone, Copy)]
#[serde(rename_all = "lowercase")]
enum Unit {
    S = 1,
    M = 60,
    H = 3600,
    D = 86_400,
}

fn rate(throttling: Throttling) -> Option<Rate> {
    match throttling {
        Throttling::Time(window) => Some(Rate::Window {
            requests: window.number_of_requests.get(),
            seconds: (window.number_of_time_units.max(1)).saturating_mul(window.time_unit as u32),
        }),
        Throttling::Token(bucket) => {
            let cost = bucket.requested_tokens.map_or(1, Into::into);
            (bucket.replenish_rate > 0.0).then_some(Rate::Bucket {
                capacity: (bucket.burst_capacity.get() / cost).max(1),
                per_second: bucket.replenish_rate / f64::from(cost),
            })
        }
    }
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
    pub fn read_vendor_keys(&mut self, endpoint: &Endpoint, operation: &mut Operation) {
        let keys = &self.settings.document;
        let throttling: Vec<_> = self.vendor(endpoint, &keys.throttling_key);
        operation.rates = throttling.into_iter().filter_map(rate).collect();
        (operation.scopes).append(&mut self.vendor(endpoint, &keys.scopes_key));
        let mark: serde_json::Value = self.vendor(endpoint, &keys.early_access_key);
        operation.docs.early_access = mark == true || mark == "true";

        let Deprecation { successor, sunset } = self.vendor(endpoint, &keys.deprecation_key);
        let mut latest: Vec<Version> = self.vendor(endpoint, &keys.versions_key);
        latest.retain(|version| version.latest);
        let is_old = latest.iter().all(|own| own.operation_id != operation.id);
        let latest = latest.into_iter().find(|_| is_old);
        operation.deprecation = Deprecation {
            successor: successor.or(latest.map(|version| version.operation_id)),
            sunset: sunset.map(|time| time.chars().take_while(|&c| c != 'T').collect()),
        };
    }

    fn vendor<T: DeserializeOwned + Default>(&mut self, of: &Endpoint, key: &Option<String>) -> T {
        let mut keys = key.iter();
        let Some((key, value)) = keys.find_map(|key| of.extensions.get_key_value(key)) else {
            return T::default();
        };
        T::deserialize(value).unwrap_or_else(|cause| {
            let place = push_token(of.place.clone(), key);
            self.warn(&place, format!("ignored: {cause}"));
            T::default()
        })
    }
}
