//! URLs, methods and credentials of `documents/addresses.yaml`, as a server sees them.

use infobip::api::{Berth, Notice, Search, Side};
use infobip::{Auth, Client};
use serde_json::json;

use crate::server::{Reply, Server};

fn client(server: &Server, path: &str) -> Client {
    let url = format!("{}{path}", server.url());
    Client::builder().base_url(url).build().unwrap()
}

fn start() -> (Server, Client) {
    let server = Server::script([Reply::empty(204)]);
    let client = client(&server, "/x");
    (server, client)
}

fn search() -> Search {
    Search::new("a/b&c", "d/e f")
}

#[tokio::test]
async fn only_a_marked_path_value_keeps_its_slashes() {
    let (server, client) = start();
    client
        .api()
        .get_paper("a/b", "c/d:e f?#%2e\\")
        .await
        .unwrap();
    client.api().get_file("a/b", "c/d", "e/f").await.unwrap();
    assert_eq!(
        server.lines(),
        [
            "GET /x/shelves/a%2Fb/papers/c/d:e%20f%3F%23%252e%5C",
            "GET /x/files/a/b/c/d/e/f"
        ]
    );
}

#[tokio::test]
async fn a_path_value_cannot_climb_to_another_endpoint() {
    let (server, client) = start();
    for paper in ["../other", "a/../../b", "a/.", "/", ""] {
        let error = client.api().get_paper("a", paper).await.unwrap_err();
        assert!(error.to_string().contains("another endpoint"), "{error}");
    }
    assert_eq!(server.lines(), [""; 0]);
}

#[tokio::test]
async fn an_operations_own_server_keeps_its_path_on_the_callers_host() {
    for (base_path, prefix) in [("", ""), ("/ferry/v2/", ""), ("/gate/ferry/v2", "/gate")] {
        let server = Server::script([Reply::empty(204)]);
        let client = client(&server, base_path);
        client.api().get_harbour().await.unwrap();
        client.api().sound_horn().await.unwrap();
        client.api().send_manifest().await.unwrap();
        assert_eq!(
            server.lines(),
            [
                format!("GET {prefix}/ferry/v2/harbour"),
                format!("POST {prefix}/signals/v1/horn"),
                format!("POST {prefix}/uploads/v1/manifests"),
            ]
        );
    }
    let server = Server::script([Reply::empty(204)]);
    client(&server, "/uploads/v1")
        .api()
        .send_manifest()
        .await
        .unwrap();
    assert_eq!(server.lines(), ["POST /uploads/v1/manifests"]);
}

#[tokio::test]
async fn credentials_fill_an_authorization_parameter() {
    for (auth, sent) in [
        (Auth::api_key("Token k3y\n"), "Token k3y"),
        (Auth::bearer("t0k"), "Bearer t0k"),
        (Auth::bearer("t0k").and(Auth::api_key("k3y")), "Bearer t0k"),
    ] {
        let server = Server::script([Reply::empty(204)]);
        let client = Client::builder().base_url(server.url()).auth(auth);
        let client = client.build().unwrap();
        client.api().get_harbour().await.unwrap();
        client
            .api()
            .get_harbour()
            .with_authorization("own")
            .await
            .unwrap();
        let requests = server.requests();
        assert_eq!(requests[0].header("authorization"), Some(sent));
        assert_eq!(requests[1].header("authorization"), Some("own"));
    }
}

#[tokio::test]
async fn query_and_further_methods_are_sent_and_query_is_idempotent() {
    let server = Server::script([Reply::empty(502), Reply::empty(204)]);
    let client = client(&server, "/x");
    client.api().find_crossings(search()).await.unwrap();
    client.api().copy_crossings().await.unwrap();
    assert_eq!(
        server.lines(),
        [
            "QUERY /x/crossings",
            "QUERY /x/crossings",
            "COPY /x/crossings"
        ]
    );
    assert_eq!(
        server.requests()[1].json(),
        json!({"from": "a/b&c", "to": "d/e f"})
    );
}

#[tokio::test]
async fn a_querystring_parameter_is_the_whole_query() {
    let (server, client) = start();
    client
        .api()
        .list_crossings()
        .with_search(search())
        .await
        .unwrap();
    client
        .api()
        .cancel_crossings(Search::new("a", "&"))
        .await
        .unwrap();
    assert_eq!(
        server.lines(),
        [
            "GET /x/crossings?from=a%2Fb%26c&to=d%2Fe%20f",
            "DELETE /x/crossings?%7B%22from%22%3A%22a%22%2C%22to%22%3A%22%26%22%7D",
        ]
    );
}

#[tokio::test]
async fn reserved_characters_stay_in_a_form_and_a_cookie_that_allow_them() {
    let (server, client) = start();
    client.api().book_crossing(search()).await.unwrap();
    client
        .api()
        .get_harbour()
        .with_visit("a/b==;c")
        .await
        .unwrap();
    let requests = server.requests();
    assert_eq!(requests[0].text(), "from=a/b%26c&to=d%2Fe%20f");
    assert_eq!(requests[1].header("cookie"), Some("visit=a/b==%3Bc"));
}

#[tokio::test]
async fn a_type_with_dangling_references_is_still_read_and_written_back() {
    let sent = json!({"kind": "text", "author": [1]});
    let server = Server::script([Reply::json(200, &sent)]);
    let notice = client(&server, "").api().get_notice().await.unwrap();
    assert!(matches!(*notice, Notice::Text(_)), "{notice:?}");
    assert_eq!(serde_json::to_value(&*notice).unwrap(), sent);
}

#[tokio::test]
async fn a_hex_id_has_a_constant_beside_the_variant_that_was_released() {
    let (server, client) = start();
    let berth = Berth::VALUE_A1B2C3D4E5F60718293A4B5C6D7E8F90;
    assert!(matches!(berth, Berth::LowerAlt));
    assert!(matches!(
        Berth::Lower,
        Berth::VALUE_5F07A335C0DE4B1E9D2A7C3B8E6F1A04
    ));
    client.api().get_berth(berth).await.unwrap();
    assert_eq!(
        server.lines(),
        ["GET /x/berths/a1b2c3d4e5f60718293a4b5c6d7e8f90"]
    );
}

#[tokio::test]
async fn a_value_of_either_of_two_contradictory_enums_can_be_sent() {
    let (server, client) = start();
    for side in [Side::Starboard, Side::from("port")] {
        client.api().get_berth("b").with_side(side).await.unwrap();
    }
    assert_eq!(
        server.lines(),
        [
            "GET /x/berths/b?side=starboard",
            "GET /x/berths/b?side=port"
        ]
    );
}
