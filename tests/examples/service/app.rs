//! The routes.

use std::collections::{HashMap, HashSet};
use std::sync::Arc;

use axum::Router;
use axum::extract::{FromRef, Path, State};
use axum::http::StatusCode;
use axum::routing::{delete, get, post};
use infobip::people::IdentityQuery;
use infobip::sms::{SendRequest, Webhook};
use infobip::webhook::{Verified, Verifier};
use infobip::{Client, Delivery, DeliveryState, Inbound};
use tokio::sync::Mutex;

#[derive(Clone)]
struct App {
    client: Client,
    verifier: Verifier,
    /// The latest state of each message, by its id. A real service would use its database.
    states: Arc<Mutex<HashMap<String, DeliveryState>>>,
    /// The phones that have answered STOP, without a `+`.
    stopped: Arc<Mutex<HashSet<String>>>,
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
        .route("/reports", post(receive))
        .with_state(App {
            client,
            verifier,
            states: Arc::default(),
            stopped: Arc::default(),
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
    if app
        .stopped
        .lock()
        .await
        .contains(phone.trim_start_matches('+'))
    {
        return Err((StatusCode::FORBIDDEN, "the person has opted out".into()));
    }
    let request = SendRequest::text("Bakery", phone, text);
    let reply = app.client.sms().send_messages(request).await;
    let reply = reply.map_err(bad_gateway)?;
    reply.ensure_accepted().map_err(bad_gateway)?;

    let id = reply.recipients().pop().and_then(|it| it.message_id);
    let id = id.ok_or_else(|| bad_gateway("the message was accepted, but has no id"))?;
    // The report may have overtaken the reply.
    let mut states = app.states.lock().await;
    states.entry(id.clone()).or_insert(DeliveryState::Pending);
    Ok(id)
}

async fn status(State(app): State<App>, Path(id): Path<String>) -> Result<String, StatusCode> {
    let state = app.states.lock().await.get(&id).map(ToString::to_string);
    state.ok_or(StatusCode::NOT_FOUND)
}

async fn receive(State(app): State<App>, Verified(webhook): Verified<Webhook>) {
    match &*webhook {
        Webhook::DeliveryReports(reports) => {
            for Delivery {
                message_id, state, ..
            } in reports.deliveries()
            {
                match message_id {
                    Some(id) => drop(app.states.lock().await.insert(id, state)),
                    None => tracing::warn!("a report lacks its message's id"),
                }
            }
        }
        Webhook::InboundMessages(messages) => {
            for Inbound { from, text, .. } in messages.inbound() {
                if text.is_some_and(|text| text.trim().eq_ignore_ascii_case("stop")) {
                    let phone = from.map(|from| from.trim_start_matches('+').to_owned());
                    app.stopped.lock().await.extend(phone);
                }
            }
        }
        _ => tracing::warn!("a webhook of another kind was ignored"),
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
