//! What the tests of models share.

use infobip::Client;

use crate::server::{Reply, Server};

/// A server that gives `replies` in order, and a client of it.
pub fn start(replies: impl IntoIterator<Item = Reply>) -> (Server, Client) {
    let server = Server::script(replies);
    let client = Client::builder().base_url(server.url()).build().unwrap();
    (server, client)
}
