//! A layer and a transport, the mock, and a lenient reading, each as its shortest program.

use axum::Router;
use axum::routing::delete;
use infobip::http::{HeaderMap, HeaderName, HeaderValue};
use infobip::people::{BatchDeleteRequest, BatchDeleteResponse, IdentityQuery};
use infobip::{Auth, Client, people, sms};

type Outcome = Result<(), Box<dyn std::error::Error>>;

fn request() -> BatchDeleteRequest {
    BatchDeleteRequest::new().with_people([IdentityQuery::id(7).into()])
}

#[tokio::test]
async fn a_tower_layer_and_an_axum_router() -> Outcome {
    let (url, auth) = ("http://127.0.0.1", Auth::api_key("key"));
    let name = HeaderName::from_static("x-trace");
    let value = HeaderValue::from_static("t1");
    let echo = async |headers: HeaderMap| {
        let seen = format!(
            "{:?} {:?}",
            headers["x-trace"],
            headers["authorization"] == "App key"
        );
        ([("x-seen", seen)], "{}")
    };
    let router = Router::new().route("/people/2/persons/batch", delete(echo));

    #[rustfmt::skip]
    let client = Client::builder().base_url(url).auth(auth)
        .layer(tower_http::set_header::SetRequestHeaderLayer::overriding(name, value))
        .transport(router)
        .build()?;

    let reply = client.people().batch_people_delete(request()).await?;
    assert_eq!(reply.headers()["x-seen"], "\"t1\" true");
    Ok(())
}

#[tokio::test]
#[rustfmt::skip]
async fn the_mock() -> Outcome {
    let request = request();

    let mock = infobip::mock::Mock::new();
    mock.on::<people::calls::BatchPeopleDelete>().status(429).reply(BatchDeleteResponse::new());
    let reply = mock.client().people().batch_people_delete(request).await?;
    assert_eq!(mock.requests().len(), 2);

    assert_eq!(*reply, BatchDeleteResponse::new());
    Ok(())
}

#[test]
#[rustfmt::skip]
fn a_lenient_reading() -> Outcome {
    let body = br#"{"results": [{"messageId": "m1", "error": {"permanent": "false"}}]}"#;

    let reports = infobip::Lenient::<sms::DeliveryReports>::from_slice(body)?;
    for deviation in reports.deviations() { eprintln!("{deviation}"); }

    assert_eq!(reports.deviations().len(), 1);
    let report = &reports.results.as_ref().unwrap()[0];
    assert_eq!(report.error.as_ref().unwrap().permanent, Some(false));
    Ok(())
}
