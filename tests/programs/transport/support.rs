//! What the tests of the runtime share.

use std::io;
use std::path::PathBuf;
use std::sync::{Arc, Mutex};
use std::time::Duration;

use depot::{Auth, Client, ClientBuilder, Retry};
use tracing::subscriber::DefaultGuard;

use crate::server::{Reply, Server};

pub const KEY: &str = "very-secret-key";

pub fn millis(count: u64) -> Duration {
    Duration::from_millis(count)
}

/// The default settings, but with hardly a wait between attempts.
pub fn builder(server: &Server) -> ClientBuilder {
    Client::builder()
        .base_url(server.url())
        .auth(Auth::api_key(KEY))
        .retry(Retry::default().with_backoff(millis(1), millis(2)))
}

pub fn client(server: &Server) -> Client {
    builder(server).build().unwrap()
}

pub fn parcel() -> Reply {
    Reply::json(200, r#"{"id": 7}"#)
}

pub fn redirect(status: u16, location: impl std::fmt::Display) -> Reply {
    Reply::empty(status).header("location", location)
}

pub fn empty_folder(name: &str) -> PathBuf {
    let folder = PathBuf::from(env!("CARGO_TARGET_TMPDIR")).join(name);
    let _ = std::fs::remove_dir_all(&folder);
    std::fs::create_dir_all(&folder).unwrap();
    folder
}

/// All that is traced on this thread while the guard lives.
#[derive(Clone, Default)]
pub struct Log(Arc<Mutex<Vec<u8>>>);

impl Log {
    pub fn capture() -> (Self, DefaultGuard) {
        // With only a scoped subscriber, other threads would switch call sites off for good.
        let _ = tracing::subscriber::set_global_default(tracing_subscriber::registry());
        let log = Self::default();
        let writer = log.clone();
        let subscriber = tracing_subscriber::fmt()
            .with_max_level(tracing::Level::TRACE)
            .with_span_events(tracing_subscriber::fmt::format::FmtSpan::CLOSE)
            .with_writer(move || writer.clone())
            .finish();
        (log, tracing::subscriber::set_default(subscriber))
    }

    pub fn text(&self) -> String {
        String::from_utf8(self.0.lock().unwrap().clone()).unwrap()
    }
}

impl io::Write for Log {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.0.lock().unwrap().write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}
