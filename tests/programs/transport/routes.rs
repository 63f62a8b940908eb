//! The tests of retries, pacing and redirects, once for each way that a request can take.
//!
//! Each way has a `route`, which puts a client on it, and says whether the client can tell a
//! failure to connect from any other.

#![allow(clippy::duplicate_mod)]

macro_rules! tests {
    () => {
        #[path = "pacing.rs"]
        mod pacing;
        #[path = "redirects.rs"]
        mod redirects;
        #[path = "retries.rs"]
        mod retries;

        fn builder(server: &crate::server::Server) -> depot::ClientBuilder {
            route(crate::support::builder(server))
        }

        fn client(server: &crate::server::Server) -> depot::Client {
            builder(server).build().unwrap()
        }
    };
}

#[path = "."]
mod over_the_network {
    const SEES_CONNECTIONS: bool = true;

    fn route(builder: depot::ClientBuilder) -> depot::ClientBuilder {
        builder
    }

    tests!();
}

#[path = "."]
mod through_a_layer {
    const SEES_CONNECTIONS: bool = true;

    fn route(builder: depot::ClientBuilder) -> depot::ClientBuilder {
        builder.layer(tower::layer::util::Identity::new())
    }

    tests!();
}

#[path = "."]
mod through_a_transport {
    use depot::middleware::Body;
    use depot::{http, reqwest};

    const SEES_CONNECTIONS: bool = false;

    fn route(builder: depot::ClientBuilder) -> depot::ClientBuilder {
        let own = reqwest::Client::builder().redirect(reqwest::redirect::Policy::none());
        let own = own.tls_certs_only([]).build().unwrap();
        builder.transport(tower::service_fn(move |request: http::Request<Body>| {
            let sending = own.execute(request.try_into().unwrap());
            async { sending.await.map(http::Response::<Body>::from) }
        }))
    }

    tests!();
}
