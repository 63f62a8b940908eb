//! What an error tells.

use depot::Error;
use depot::parcels::{Parcel, Problem};

use crate::server::{Reply, Server};
use crate::support::client;

async fn error_for(reply: Reply) -> Error {
    let server = Server::script([reply]);
    client(&server)
        .parcels()
        .ship_parcel(Parcel::new(7))
        .await
        .unwrap_err()
}

#[tokio::test]
async fn a_refusal_keeps_all_of_the_reply() {
    let body = r#"{"title": "Dock closed", "code": 17, "dock": 4,
                   "invalid-params": [{"name": "id", "reason": "is taken"}]}"#;
    let error = error_for(Reply::json(409, body).header("x-request-id", "r1")).await;
    assert_eq!(
        error.to_string(),
        "POST /parcels: 409 Conflict: Dock closed [17]; id: is taken"
    );
    assert_eq!(
        (error.message(), error.code()),
        (Some("Dock closed"), Some("17"))
    );
    assert_eq!(error.headers().unwrap()["x-request-id"], "r1");
    assert_eq!(
        (error.body(), error.operation_id()),
        (body.as_bytes(), Some("shipParcel"))
    );
    assert_eq!(error.body_as::<Problem>().unwrap().dock, Some(4));
}

#[tokio::test]
async fn each_predicate_holds_for_its_status_alone() {
    let statuses = [401, 403, 404, 409, 429, 500];
    for status in statuses {
        let error = error_for(Reply::empty(status)).await;
        let held = [
            error.is_unauthorized(),
            error.is_forbidden(),
            error.is_not_found(),
            error.is_conflict(),
            error.is_rate_limited(),
            error.is_server_error(),
        ];
        assert_eq!(held, statuses.map(|it| it == status));
        assert_eq!(error.is_transient(), status >= 429);
    }
}

#[tokio::test]
async fn a_proxys_page_is_read_as_text() {
    let page = "<!DOCTYPE html><html><head><title>No upstream</title><style>p {x: y}</style></head>\n\
                <body><h1>No upstream</h1><p>Try\n  later.</p></body></html>";
    let error = error_for(Reply::bytes(502, "text/html", page)).await;
    assert_eq!(
        error.to_string(),
        "POST /parcels: 502 Bad Gateway: No upstream Try later.; \
         the request may have been carried out"
    );
    assert_eq!((error.message(), error.body()), (None, page.as_bytes()));
    error.body_as::<Problem>().unwrap_err();
}

#[tokio::test]
async fn any_body_gives_one_short_line() {
    let many = serde_json::json!({"message": "a\nb", "errors": vec!["wrong"; 1000]});
    for body in [
        "é\u{1b}[2J\n".repeat(50_000).into_bytes(),
        vec![0xff; 5000],
        "[".repeat(5000).into_bytes(),
        many.to_string().into_bytes(),
    ] {
        let text = error_for(Reply::bytes(400, "text/plain", body))
            .await
            .to_string();
        assert!(
            text.chars().count() < 400 && !text.contains(char::is_control),
            "{text}"
        );
    }
}

#[tokio::test]
async fn a_success_that_cannot_be_decoded_says_so_and_names_the_place() {
    let body = r#"{"stops": ["AMS", {}], "line": 7, "driver": "Ana"}"#;
    let error = error_for(Reply::json(201, body)).await;
    let text = error.to_string();
    assert!(
        text.contains("succeeded with 201") && text.contains("$.id: is missing"),
        "{text}"
    );
    assert!(error.is_decode() && error.was_carried_out() && error.may_have_been_carried_out());
    assert_eq!((error.body(), error.attempts()), (body.as_bytes(), 1));
}

#[test]
fn an_error_is_small_and_crosses_threads() {
    fn size<T: std::error::Error + Clone + Send + Sync + 'static>() -> usize {
        size_of::<T>()
    }
    assert_eq!(size::<Error>(), size_of::<usize>());
}
