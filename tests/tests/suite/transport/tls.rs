//! TLS, against a loopback server with a certificate authority of its own.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering};

use infobip::bytes::Bytes;
use infobip::http::Response;
use infobip::{Client, ClientBuilder, reqwest};
use infobip_codegen::Inputs;
use infobip_tests::scratch::{Scratch, root};
use tokio::net::{TcpListener, TcpStream};
use tokio_rustls::TlsAcceptor;
use tokio_rustls::rustls::ServerConfig;
use tokio_rustls::rustls::crypto::aws_lc_rs;
use tokio_rustls::rustls::pki_types::pem::PemObject;
use tokio_rustls::rustls::pki_types::{CertificateDer, PrivateKeyDer};
use tokio_rustls::server::TlsStream;

use super::{WRITE, call};

pub const AUTHORITY: &str = include_str!("../../../certificates/authority.pem");
/// The certificate for 127.0.0.1, and its key.
const SERVER: &[u8] = include_bytes!("../../../certificates/server.pem");

type Connection = h2::server::Connection<TlsStream<TcpStream>, Bytes>;

/// It ends with the test's runtime.
pub struct Http2Server {
    port: u16,
    connections: Arc<AtomicUsize>,
}

impl Http2Server {
    /// `serve` gets each connection, and how many came before it.
    pub fn start<F>(serve: impl Fn(usize, Connection) -> F + Copy + Send + 'static) -> Self
    where
        F: Future<Output = ()> + Send,
    {
        let certificate = CertificateDer::from_pem_slice(SERVER).unwrap();
        let key = PrivateKeyDer::from_pem_slice(SERVER).unwrap();
        let config = ServerConfig::builder_with_provider(aws_lc_rs::default_provider().into());
        let config = config.with_safe_default_protocol_versions().unwrap();
        let mut config = (config.with_no_client_auth())
            .with_single_cert(vec![certificate], key)
            .unwrap();
        config.alpn_protocols = vec![b"h2".into()];
        let acceptor = TlsAcceptor::from(Arc::new(config));

        let listener = std::net::TcpListener::bind("127.0.0.1:0").unwrap();
        listener.set_nonblocking(true).unwrap();
        let port = listener.local_addr().unwrap().port();
        let listener = TcpListener::from_std(listener).unwrap();
        let connections = Arc::new(AtomicUsize::new(0));
        let count = Arc::clone(&connections);
        tokio::spawn(async move {
            while let Ok((stream, _)) = listener.accept().await {
                let (number, handshake) = (
                    count.fetch_add(1, Ordering::SeqCst),
                    acceptor.accept(stream),
                );
                tokio::spawn(async move {
                    // An error is the client hanging up, which is for the test to judge.
                    let Ok(stream) = handshake.await else { return };
                    if let Ok(connection) = h2::server::handshake(stream).await {
                        serve(number, connection).await;
                    }
                });
            }
        });
        Self { port, connections }
    }

    fn answering() -> Self {
        Self::start(async |_, mut connection| {
            while let Some(Ok((_, mut reply))) = connection.accept().await {
                reply.send_response(Response::new(()), true).unwrap();
            }
        })
    }

    pub fn builder(&self) -> ClientBuilder {
        Client::builder().base_url(format!("127.0.0.1:{}", self.port))
    }

    pub fn connections(&self) -> usize {
        self.connections.load(Ordering::SeqCst)
    }
}

#[tokio::test]
async fn a_server_is_trusted_through_the_given_authority() {
    let server = Http2Server::answering();
    let client = server.builder().root_certificates(AUTHORITY).build();
    call(&client.unwrap(), &WRITE).send().await.unwrap();
}

#[tokio::test]
async fn a_bad_certificate_ends_the_call_with_its_cause() {
    let server = Http2Server::answering();
    let other_name = (server.builder().root_certificates(AUTHORITY))
        .base_url(format!("localhost:{}", server.port));
    for (builder, cause) in [
        (server.builder(), "UnknownIssuer"),
        (other_name, "not valid for name"),
    ] {
        let error = (call(&builder.build().unwrap(), &WRITE).send().await).unwrap_err();
        assert!(error.to_string().contains(cause), "{error}");
        assert!(error.is_connect() && !error.is_transient());
        assert!(!error.may_have_been_carried_out() && error.attempts() == 1);
    }
    assert_eq!(server.connections(), 2);
}

#[test]
fn certificates_that_would_have_no_effect_are_refused() {
    let own = reqwest::Client::builder()
        .tls_certs_only([])
        .build()
        .unwrap();
    let trusting = |pem| Client::builder().root_certificates(pem);
    for (builder, cause) in [
        (trusting("authority.pem"), "PEM"),
        (trusting(AUTHORITY).http_client(own), "http_client"),
    ] {
        let error = builder.build().unwrap_err();
        assert!(error.is_config() && error.to_string().contains(cause));
    }
}

fn crate_with(tls: &str) -> Scratch {
    let folder = tempfile::tempdir().unwrap();
    let config = folder.path().join("config.toml");
    std::fs::write(&config, format!("[crate]\nname = 'depot'\ntls = '{tls}'")).unwrap();
    let inputs = Inputs::new(root().join("tests/documents/models/no-paths.yaml")).config(config);
    Scratch::generate(&format!("tls-{tls}"), &inputs)
}

/// Builds a crate with this TLS, which must use the one library and none of the others.
async fn connects_with(tls: &'static str, library: &'static str) {
    let server = Http2Server::answering();
    let url = format!("127.0.0.1:{}", server.port);
    let build_and_run = move || {
        let scratch = crate_with(tls);
        scratch.write("src/main.rs", include_str!("../../../programs/tls.rs"));
        let tree = scratch.cargo("tree", &["--edges", "normal", "--prefix", "none"]);
        for name in ["aws-lc-rs", "ring", "native-tls"] {
            let is_used = tree.lines().any(|it| it.starts_with(&format!("{name} v")));
            assert_eq!(is_used, name == library, "{name} in:\n{tree}");
        }
        let authority = root().join("tests/certificates/authority.pem");
        scratch.cargo("run", &["--", &url, authority.to_str().unwrap()])
    };
    let printed = tokio::task::spawn_blocking(build_and_run).await.unwrap();
    assert_eq!(printed, "200 OK\nrefused after 1 attempt\n");
    assert_eq!(server.connections(), 2);
}

#[tokio::test]
#[ignore = "builds another TLS library"]
async fn a_crate_with_ring_connects() {
    connects_with("rustls-ring", "ring").await;
}

#[tokio::test]
#[ignore = "builds another TLS library, and needs OpenSSL's headers on Linux"]
async fn a_crate_with_the_systems_tls_connects() {
    connects_with("native", "native-tls").await;
}
