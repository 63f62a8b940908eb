//! Fixed credentials: where they go, and where they must not.

use depot::{Auth, Client};

use crate::server::{Reply, Request, Server};
use crate::support::{KEY, builder, parcel};

async fn sent_with(auth: Auth) -> Request {
    let server = Server::script([parcel()]);
    let client = builder(&server).auth(auth).build().unwrap();
    client.parcels().get_parcel("7").await.unwrap();
    server.only_request()
}

#[tokio::test]
async fn each_kind_has_its_header() {
    for (auth, name, value) in [
        (Auth::api_key("k1\n"), "x-key", "k1"),
        (
            Auth::basic("Aladdin", "open sesame"),
            "authorization",
            "Basic QWxhZGRpbjpvcGVuIHNlc2FtZQ==",
        ),
        (Auth::bearer("t1"), "authorization", "Bearer t1"),
        (Auth::bearer("Bearer t1"), "authorization", "Bearer t1"),
    ] {
        assert_eq!(sent_with(auth).await.header(name), Some(value));
    }
}

#[tokio::test]
async fn only_the_first_accepted_credential_is_sent() {
    let auth = Auth::api_key_for("QueryKey", "q")
        .and(Auth::bearer("t"))
        .and(Auth::api_key("k"));
    let request = sent_with(auth).await;
    assert_eq!(request.target, "/v1/parcels/7");
    assert_eq!(request.header("authorization"), Some("Bearer t"));
    assert_eq!(request.header("x-key"), None);
}

#[tokio::test]
async fn each_operation_gets_the_keys_that_it_needs() {
    let server = Server::script([Reply::empty(204)]);
    let auth = Auth::api_key("h")
        .and(Auth::api_key_for("QueryKey", "a&b"))
        .and(Auth::api_key_for("CookieKey", "c="));
    let doors = builder(&server).auth(auth).build().unwrap().doors();
    doors.query_key().await.unwrap();
    doors.two_keys().await.unwrap();
    doors.public().await.unwrap();

    let requests = server.requests();
    let seen: Vec<_> = (requests.iter())
        .map(|it| (it.target.as_str(), it.header("x-key"), it.header("cookie")))
        .collect();
    assert_eq!(
        seen,
        [
            ("/v1/query-key?key=a%26b", None, None),
            ("/v1/two-keys", Some("h"), Some("session=c=")),
            ("/v1/public", None, None),
        ]
    );
}

#[tokio::test]
async fn a_kind_that_the_operation_does_not_accept_is_not_sent() {
    let server = Server::script([Reply::empty(204)]);
    let doors = builder(&server).build().unwrap().doors();
    let error = doors.two_keys().await.unwrap_err();
    assert_eq!(
        error.to_string(),
        "GET /two-keys: the operation does not accept an API key (HeaderKey); \
         it authenticates by HeaderKey with CookieKey"
    );
    assert!(error.is_config() && !error.may_have_been_carried_out());
    assert_eq!(server.count(), 0);
}

#[tokio::test]
async fn a_header_that_the_call_gives_wins_over_the_credentials() {
    let server = Server::script([Reply::empty(204)]);
    let doors = builder(&server).build().unwrap().doors();
    doors.on_behalf().with_x_key("theirs").await.unwrap();
    doors.on_behalf().header("x-key", "theirs").await.unwrap();
    for request in server.requests() {
        assert_eq!(request.header("x-key"), Some("theirs"));
    }
}

#[tokio::test]
async fn without_credentials_the_server_decides() {
    let server = Server::script([Reply::empty(401)]);
    let client = Client::builder().base_url(server.url()).build().unwrap();
    assert!(
        client
            .parcels()
            .get_parcel("7")
            .await
            .unwrap_err()
            .is_unauthorized()
    );
    assert_eq!(server.count(), 1);
}

#[tokio::test]
async fn no_secret_is_shown() {
    let auth = Auth::api_key_for("QueryKey", KEY)
        .and(Auth::basic("me", KEY))
        .and(Auth::bearer(KEY))
        .and(Auth::oauth2("me", KEY));
    let echo = format!(r#"{{"message": "bad key {KEY}", "errors": {{"key": ["not {KEY}"]}}}}"#);
    let replies = [
        Reply::json(401, echo).header("x-echo", KEY),
        Reply::bytes(400, "text/plain", format!("GET /query-key?key={KEY}")),
        Reply::empty(204).header("set-cookie", KEY),
        Reply::reset(),
    ];
    let servers = replies.map(|reply| Server::script([reply]));
    for server in servers.iter().chain([&Server::refusing([])]) {
        let builder = builder(server).auth(auth.clone());
        let client = builder.clone().build().unwrap();
        let call = client.doors().query_key().header("x-extra", KEY);
        let mut shown = format!("{auth:?} {builder:?} {client:?} {call:?}");
        let outcome = call.await;
        shown += &format!("{outcome:#?}");
        let mut cause = outcome
            .as_ref()
            .err()
            .map(|it| it as &dyn std::error::Error);
        while let Some(error) = cause {
            shown += &error.to_string();
            cause = error.source();
        }
        assert!(!shown.contains(KEY), "{shown}");
    }
}

#[tokio::test]
async fn a_secret_parameter_is_hidden_in_its_escaped_form_too() {
    let server = Server::script([Reply::bytes(400, "text/plain", "no such key: hush%2Fhush")]);
    let call = builder(&server).build().unwrap().doors().on_behalf();
    let error = call.with_x_key("hush/hush").await.unwrap_err();
    assert!(error.to_string().ends_with("key: [hidden]"), "{error}");
}
