//! Makes the calls that it is told to: one JSON order a line on stdin, one outcome a line on stdout.
//!
//! The table of calls is generated. What is generic here is built for every operation, so it is thin.

use std::any::Any;
use std::io;

use infobip::runtime::wire::{self, Wire};
use infobip::{Auth, Client, Deviation, DeviationKind, Download, Error, Pacing, Response, Retry};
use serde_json::{Map, Value, json};

/// Calls one operation, and gives the status of a reply that was decoded.
pub type Call = fn(&Client, &mut Inputs) -> Result<u16, Failure>;

pub struct Failure(Box<Value>);

impl Failure {
    fn new(status: Option<u16>, message: String) -> Self {
        Self(Box::new(json!({ "status": status, "failure": message })))
    }

    fn of_call(error: Error) -> Self {
        let violations = error.headers().and_then(|it| it.get("sl-violations"));
        Self::new(
            error.status().map(u16::from),
            format!("{error} {violations:?}"),
        )
    }
}

/// Arguments and optional parameters, by their names in Rust.
pub struct Inputs(Map<String, Value>);

impl Inputs {
    pub fn has(&self, name: &str) -> bool {
        self.0.contains_key(name)
    }

    /// Reads from bytes as replies do, so that both use one instance of each model's code.
    pub fn take<T: Wire>(&mut self, name: &str) -> Result<T, Failure> {
        match wire::decode(&self.remove(name)) {
            Ok(value) => Ok(value),
            Err(error) => Err(unfit(name, error)),
        }
    }

    fn remove(&mut self, name: &str) -> Vec<u8> {
        self.0.remove(name).unwrap_or_default().to_string().into()
    }
}

fn unfit(name: &str, error: serde_json::Error) -> Failure {
    Failure::new(None, format!("`{name}` does not fit its type: {error}"))
}

pub fn finish<T: Any>(result: Result<Response<T>, Error>) -> Result<u16, Failure> {
    match result {
        Ok(response) => {
            let status = response.status().as_u16();
            refuse_repairs(status, response.deviations())?;
            drain(status, &mut response.into_inner())
        }
        Err(error) => Err(Failure::of_call(error)),
    }
}

/// A reply that plain serde would refuse shows a wrong type, however well a call repairs it.
fn refuse_repairs(status: u16, deviations: &[Deviation]) -> Result<(), Failure> {
    let repair = deviations.iter().find(|it| match it.kind() {
        DeviationKind::Filled | DeviationKind::Skipped => true,
        DeviationKind::Converted => it.to_string().contains("a boolean"),
        _ => false,
    });
    repair.map_or(Ok(()), |it| Err(Failure::new(Some(status), it.to_string())))
}

fn drain(status: u16, reply: &mut dyn Any) -> Result<u16, Failure> {
    if let Some(download) = reply.downcast_mut::<Download>() {
        io::copy(&mut download.blocking(), &mut io::sink())
            .map_err(|error| Failure::new(Some(status), error.to_string()))?;
    }
    Ok(status)
}

pub fn serve(calls: &[(&str, Call)]) {
    let url = std::env::args().nth(1).expect("the server's URL");
    let client = |check_limits| {
        let auth = Auth::api_key("key").and(Auth::api_key_for("IBSSOTokenHeader", "session"));
        let builder = Client::builder()
            .base_url(&url)
            .token_url(format!("{url}/token"))
            .auth(auth)
            .retry(Retry::off())
            .pacing(Pacing::off());
        builder.check_limits(check_limits).build().unwrap()
    };
    let (checking, trusting) = (client(true), client(false));

    for line in io::stdin().lines() {
        let order: Value = serde_json::from_str(&line.unwrap()).unwrap();
        let (_, call) = calls.iter().find(|it| order["operation"] == it.0).unwrap();
        let client = if order["check_limits"] == true {
            &checking
        } else {
            &trusting
        };
        let mut inputs = Inputs(order["inputs"].as_object().unwrap().clone());
        match call(client, &mut inputs) {
            Ok(status) => {
                assert!(inputs.0.is_empty(), "not sent: {:?} of {order}", inputs.0);
                println!("{}", json!({ "status": status }));
            }
            Err(Failure(failure)) => println!("{failure}"),
        }
    }
}
