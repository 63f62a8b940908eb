//! A small axum service that sends an SMS, receives signed reports and opt-outs, and erases a person.
//!
//! ```text
//! IB_BASE_URL=… IB_API_KEY=… WEBHOOK_SECRET=… service 127.0.0.1:8080
//! ```
//!
//! Point the account's delivery reports and inbound messages at `/reports`, and expose only that route:
//! the others do not ask who is calling. Set `OLD_WEBHOOK_SECRET` too while the secret is rotated.

mod app;
#[cfg(test)]
mod tests;

use std::env;

use infobip::Client;
use infobip::webhook::{Algorithm, Verifier};

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let address = env::args().nth(1).ok_or("give an address to listen on")?;
    let secret = env::var("WEBHOOK_SECRET").map_err(|_| "set WEBHOOK_SECRET")?;
    let verifier = Verifier::new(Algorithm::Sha256, secret)
        .or_secret(env::var("OLD_WEBHOOK_SECRET").unwrap_or_default());
    let app = app::router(Client::from_env()?, verifier);

    tracing_subscriber::fmt()
        .with_writer(std::io::stderr)
        .init();
    let listener = tokio::net::TcpListener::bind(address).await?;
    println!("http://{}", listener.local_addr()?);
    Ok(axum::serve(listener, app).await?)
}
