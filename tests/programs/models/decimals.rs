//! `decimal-numbers.yaml`, generated with `exact_numbers`.

use infobip::api::Fare;
use infobip::{DeviationKind, Lenient};

use crate::server::Reply;
use crate::support::start;

#[tokio::test]
async fn a_decimal_and_plain_json_keep_every_digit_there_and_back() {
    let json = r#"{"total":1234567890123456.78,"price":19.99,"tax":0.5,"tip":0.10000000000000000001,"sim":89410123456789012345}"#;
    let (server, client) = start([Reply::json(200, json), Reply::json(200, json)]);
    let fare = Fare::new().with_total("1234567890123456.78".parse().unwrap());
    let reply = client.api().put_fare(fare).await.unwrap();
    assert_eq!(reply.deviations(), []);
    client.api().put_fare(reply.into_inner()).await.unwrap();

    let requests = server.requests();
    assert_eq!(requests[0].body, br#"{"total":1234567890123456.78}"#);
    assert_eq!(requests[1].body, json.as_bytes());
}

#[tokio::test]
async fn a_decimal_is_held_to_its_limits() {
    let (_server, client) = start([]);
    let fare = Fare::new().with_price("19.999".parse().unwrap());
    let error = client.api().put_fare(fare).await.unwrap_err();
    assert_eq!(error.violations()[0].path(), "$.price");
}

#[test]
fn a_double_still_rounds_and_says_so() {
    let json = br#"{"total": "1234567890123456.78", "tax": 1234567890123456.78}"#;
    let fare = Lenient::<Fare>::from_slice(json).unwrap();
    assert_eq!(fare.total, "1234567890123456.78".parse().ok());
    assert_eq!(
        Vec::from_iter(fare.deviations().iter().map(|it| (it.path(), it.kind()))),
        [
            ("$.total", DeviationKind::Converted),
            ("$.tax", DeviationKind::Rounded)
        ]
    );
}
