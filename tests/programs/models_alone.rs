//! What a server or a queue's consumer does with a crate that has no client.

use infobip::http::HeaderMap;
use infobip::sms::{DeliveryReports, Recipient};
use infobip::webhook::{self, Algorithm, Verifier};
use infobip::{DeviationKind, Lenient, Violation};

const BODY: &str = r#"{"results":[{"messageId":"m1"}]}"#;
/// Made with Python's `hmac`, for the secret `very-secret`.
const SIGNATURE: &str = "faa7635b34df938f9f0ffddf24c387a2878dccbea54b540e58899c88e7dbc4e4";

fn main() {
    let recipient = Lenient::<Recipient>::from_slice(br#"{"to": 41793026727}"#).unwrap();
    assert_eq!(recipient.to, "41793026727");
    assert_eq!(recipient.deviations()[0].kind(), DeviationKind::Converted);

    assert_eq!(Violation::all_in(&*recipient), []);
    let violations = Violation::all_in(&Recipient::new("4".repeat(65)));
    assert_eq!(violations[0].path(), "$.to");

    let reports = webhook::read::<DeliveryReports>(&HeaderMap::new(), BODY).unwrap();
    let results = reports.results.clone().unwrap();
    assert_eq!(results[0].message_id.as_deref(), Some("m1"));
    let verifier = Verifier::new(Algorithm::Sha256, "very-secret");
    verifier.verify(BODY, SIGNATURE).unwrap();

    // A client only receives these, so its crate has this setter only with the feature `mock`.
    assert_eq!(DeliveryReports::new().with_results(results), *reports);
}
