//! Receives SMS delivery reports with axum, and trusts only those that are signed.
//!
//! It needs the feature `sms`.
//!
//! ```text
//! WEBHOOK_SECRET=… delivery_reports 127.0.0.1:8080
//! ```

use std::env;

use axum::Router;
use axum::body::Bytes;
use axum::extract::State;
use axum::http::{HeaderMap, StatusCode};
use axum::routing::post;
use infobip::sms::DeliveryReports;
use infobip::webhook::{Algorithm, Verifier};

/// The name depends on the account.
const SIGNATURE_HEADER: &str = "x-signature";

#[tokio::main]
async fn main() -> Result<(), Box<dyn std::error::Error>> {
    let address = env::args().nth(1).ok_or("give an address to listen on")?;
    let secret = env::var("WEBHOOK_SECRET").map_err(|_| "set WEBHOOK_SECRET")?;
    let app = Router::new()
        .route("/reports", post(receive))
        .with_state(Verifier::new(Algorithm::Sha256, secret));

    let listener = tokio::net::TcpListener::bind(address).await?;
    println!("http://{}/reports", listener.local_addr()?);
    Ok(axum::serve(listener, app).await?)
}

/// Takes the body as bytes and not as `Json`, since the signature covers the bytes as they came.
async fn receive(
    State(verifier): State<Verifier>,
    headers: HeaderMap,
    body: Bytes,
) -> Result<(), StatusCode> {
    let signature = headers
        .get(SIGNATURE_HEADER)
        .ok_or(StatusCode::UNAUTHORIZED)?;
    verifier
        .verify(&body, signature)
        .map_err(|_| StatusCode::UNAUTHORIZED)?;

    let reports: DeliveryReports = serde_json::from_slice(&body).map_err(|error| {
        eprintln!("not a delivery report: {error}");
        StatusCode::BAD_REQUEST
    })?;
    for report in reports.results.into_iter().flatten() {
        let status = report.status.and_then(|status| status.name);
        println!(
            "{}: {}",
            report.message_id.unwrap_or_default(),
            status.unwrap_or_default()
        );
    }
    Ok(())
}
