//! The ways that a request can take to the server.

use depot::middleware::Body;
use depot::{Client, ClientBuilder, http, reqwest};

use crate::server::Server;

#[derive(Debug, Clone, Copy, PartialEq)]
pub enum Route {
    Network,
    Layer,
    Transport,
}

pub async fn on_every_route(test: impl AsyncFn(Route)) {
    for route in [Route::Network, Route::Layer, Route::Transport] {
        println!("{route:?}");
        test(route).await;
    }
}

impl Route {
    /// Whether the client can tell a failure to connect from any other.
    pub fn sees_connections(self) -> bool {
        self != Self::Transport
    }

    pub fn builder(self, server: &Server) -> ClientBuilder {
        let builder = crate::support::builder(server);
        match self {
            Self::Network => builder,
            Self::Layer => builder.layer(tower::layer::util::Identity::new()),
            Self::Transport => {
                let own = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none());
                let own = own.tls_certs_only([]).build().unwrap();
                builder.transport(tower::service_fn(move |request: http::Request<Body>| {
                    let sending = own.execute(request.try_into().unwrap());
                    async { sending.await.map(http::Response::<Body>::from) }
                }))
            }
        }
    }

    pub fn client(self, server: &Server) -> Client {
        self.builder(server).build().unwrap()
    }
}
