use ferry::api::ApiClient;
use ferry::{Client, ClientBuilder, Error, Events};

use crate::server::Server;

pub const SSE: &str = "text/event-stream";
pub const LINES: &str = "application/x-ndjson";

pub fn builder(server: &Server) -> ClientBuilder {
    Client::builder().base_url(server.url())
}

pub fn api(server: &Server) -> ApiClient {
    builder(server).build().unwrap().api()
}

/// All that a stream gives, errors too.
pub async fn all<T>(mut events: Events<T>) -> Vec<Result<ferry::Event<T>, Error>> {
    let mut all = Vec::new();
    while let Some(event) = events.next().await {
        all.push(event);
    }
    assert!(events.next().await.is_none());
    all
}

/// Each word, or the message of the error in its place.
pub async fn words(events: Result<Events<ferry::api::Word>, Error>) -> Vec<String> {
    let all = all(events.unwrap()).await.into_iter();
    all.map(|it| it.map_or_else(|error| error.to_string(), |event| event.into_inner().word))
        .collect()
}
