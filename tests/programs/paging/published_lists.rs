//! The lists that only the published document has, in each form that they may come in.

use futures_util::TryStreamExt;
use infobip::people::TagOrList;
use infobip::{Auth, Client, Items};
use serde_json::{Value, json};

use crate::server::{Reply, Server};

fn replying<const N: usize>(bodies: [Value; N]) -> (Server, Client) {
    let server = Server::script(bodies.map(|body| Reply::json(200, body)));
    let builder = Client::builder().base_url(server.url());
    (server, builder.auth(Auth::api_key("key")).build().unwrap())
}

async fn all<T>(items: Items<T>) -> Vec<T> {
    items.try_collect().await.unwrap()
}

#[tokio::test]
async fn tags_come_as_a_page_or_a_list_or_alone() {
    let tag = json!({"id": 1, "name": "vip"});
    let page = json!({"tags": [tag], "page": 1, "limit": 20});
    for replies in [
        [page.clone(), json!({"tags": []})],
        [json!([tag]), json!([])],
        [tag.clone(), json!("never asked for")],
    ] {
        let (_server, client) = replying(replies);
        assert_eq!(
            json!(all(client.people().list_tags().items()).await),
            json!([tag])
        );
    }
    let (_server, client) = replying([page]);
    let reply = client.people().list_tags().await.unwrap();
    assert!(matches!(*reply, TagOrList::TagPage(_)), "{reply:?}");
}

#[tokio::test]
async fn call_link_recordings_come_as_a_page_or_a_list() {
    let application = json!({
        "type": "CALL_LINK",
        "id": "a",
        "callLinkId": "b",
        "destinationType": "PHONE",
        "destinationData": "1",
    });
    let recording = json!({"application": application, "recording": {}});
    for replies in [
        [json!({"results": [recording]}), json!({"results": []})],
        [json!([recording]), json!([])],
    ] {
        let (_server, client) = replying(replies);
        let call = client.webrtc_calls().get_call_link_recordings();
        assert_eq!(all(call.items()).await.len(), 1);
    }
}

#[tokio::test]
async fn a_company_that_comes_bare_is_a_list_of_one() {
    let company = json!({"id": 1, "name": "Acme", "tags": ["vip"]});
    let (server, client) = replying([company.clone()]);
    let call = || client.people().list_companies().with_name("Acme");
    assert_eq!(json!(all(call().items()).await), json!([company]));
    assert_eq!(server.count(), 1);
    assert_eq!(json!(call().await.unwrap().companies), json!([company]));
}

#[tokio::test]
async fn a_replaced_item_comes_alone_or_with_its_whole_list() {
    let (item, other) = (json!({"__id": "a"}), json!({"__id": "b"}));
    let (_server, client) = replying([item.clone(), json!([item, other])]);
    let replace = || {
        client
            .people()
            .replace_list_item("cart", "a", "ID", "1", json!({}))
    };
    assert_eq!(json!(*replace().await.unwrap()), item);
    assert_eq!(
        json!(*replace().await.unwrap()),
        json!({"items": [item, other]})
    );
}

#[tokio::test]
async fn lists_are_not_deleted_without_their_names() {
    let (server, client) = replying([json!({})]);
    let call = client
        .people()
        .delete_lists(Vec::<String>::new(), "ID", "1");
    let error = call.await.unwrap_err();
    assert!(
        error.is_invalid_request() && error.to_string().contains("`listNames`"),
        "{error}"
    );
    assert_eq!(server.count(), 0);
}
