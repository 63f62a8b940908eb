//! What the tests of the paging styles share.

use ferry::api::Trip;
use ferry::{Auth, Client, Error, Items};
use futures_util::StreamExt;
use serde_json::{Value, json};

use crate::server::{Reply, Server};

pub fn client(server: &Server) -> Client {
    let builder = Client::builder().base_url(server.url());
    builder.auth(Auth::api_key("key")).build().unwrap()
}

pub fn trips(ids: impl IntoIterator<Item = i64>) -> Value {
    ids.into_iter().map(|id| json!({"id": id})).collect()
}

pub fn replying(bodies: impl IntoIterator<Item = Value>) -> Server {
    Server::script(bodies.into_iter().map(|body| Reply::json(200, body)))
}

/// The ids of the items, and the error that ended them.
pub async fn read(items: Items<Trip>) -> (Vec<i64>, Option<Error>) {
    let mut results: Vec<_> = items.collect().await;
    let error = results.pop_if(|last| last.is_err()).and_then(Result::err);
    (
        results.into_iter().map(|it| it.unwrap().id).collect(),
        error,
    )
}

pub async fn ids(items: Items<Trip>) -> Vec<i64> {
    let (ids, error) = read(items).await;
    assert!(error.is_none(), "{error:?}");
    ids
}

/// Checks that there are `total` items, and that the bookmark after each leads to all the rest.
pub async fn assert_resumes(total: i64, items: impl Fn() -> Items<Trip>) {
    assert_eq!(ids(items()).await, Vec::from_iter(0..total));
    let mut first = items();
    for taken in 0..total {
        let bookmark = first.bookmark().unwrap().to_string().parse().unwrap();
        assert_eq!(
            ids(items().resume_from(bookmark)).await,
            Vec::from_iter(taken..total)
        );
        first.next().await.unwrap().unwrap();
    }
}
