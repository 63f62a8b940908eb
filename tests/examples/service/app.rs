//! The routes.

use std::collections::HashMap;
use std::sync::Arc;

use axum::Router;
use axum::extract::{FromRef, Path, State};
use axum::http::StatusCode;
use axum::routing::{delete, get, post};
use infobip::Client;
use infobip::people::IdentityQuery;
use infobip::sms::{DeliveryReports, SendRequest};
use infobip::webhook::{Verified, Verifier};
use tokio::sync::Mutex;

#[derive(Clone)]
struct App {
    client: Client,
    verifier: Verifier,
    /// The latest status of each message, by its id. A real service would use its database.
    statuses: Arc<Mutex<HashMap<String, String>>>,
}

impl FromRef<App> for Verifier {
    fn from_ref(app: &App) -> Self {
        app.verifier.clone()
    }
}

pub fn router(client: Client, verifier: Verifier) -> Router {
    Router::new()
        .route("/people/{phone}", delete(erase))
        .route("/people/{phone}/messages", post(send))
        .route("/messages/{id}", get(status))
        .route("/reports", post(receive_reports))
        .with_state(App {
            client,
            verifier,
            statuses: Arc::default(),
        })
}

type Failure = (StatusCode, String);

fn bad_gateway(cause: impl ToString) -> Failure {
    (StatusCode::BAD_GATEWAY, cause.to_string())
}

/// Sends the body as an SMS, and answers with the message's id.
async fn send(
    State(app): State<App>,
    Path(phone): Path<String>,
    text: String,
) -> Result<String, Failure> {
    let request = SendRequest::text("Bakery", phone, text);
    let reply = app.client.sms().send_messages(request).await;
    let reply = reply.map_err(bad_gateway)?;
    reply.ensure_accepted().map_err(bad_gateway)?;

    let id = reply.recipients().pop().and_then(|it| it.message_id);
    let id = id.ok_or_else(|| bad_gateway("the message was accepted, but has no id"))?;
    // The report may have overtaken the reply.
    let mut statuses = app.statuses.lock().await;
    statuses.entry(id.clone()).or_insert("ACCEPTED".into());
    Ok(id)
}

async fn status(State(app): State<App>, Path(id): Path<String>) -> Result<String, StatusCode> {
    let status = app.statuses.lock().await.get(&id).cloned();
    status.ok_or(StatusCode::NOT_FOUND)
}

async fn receive_reports(State(app): State<App>, Verified(reports): Verified<DeliveryReports>) {
    let mut statuses = app.statuses.lock().await;
    for report in reports.into_inner().results.into_iter().flatten() {
        match (report.message_id, report.status.and_then(|it| it.name)) {
            (Some(id), Some(status)) => drop(statuses.insert(id, status)),
            (id, _) => tracing::warn!(id, "a report lacks its message's id or status"),
        }
    }
}

/// The batch form reads what became of the person. One who is already gone counts as erased.
async fn erase(State(app): State<App>, Path(phone): Path<String>) -> Result<StatusCode, Failure> {
    let batches = app.client.people().batch_people_delete_in_batches();
    let report = batches.send([IdentityQuery::phone(phone)]).finish().await;
    match report.failures.first() {
        Some(failure) => Err(bad_gateway(&failure.outcome)),
        None => Ok(StatusCode::NO_CONTENT),
    }
}
