//! The generated program, running, and the way to have it make a call.

use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdout, Command, Stdio};

use serde_json::{Map, Value, json};

use super::cases::Case;

pub struct Caller {
    process: Child,
    outcomes: BufReader<ChildStdout>,
}

#[derive(Debug)]
pub struct Failure {
    /// `None` if nothing was sent. A success means that the reply could not be decoded.
    pub status: Option<u64>,
    pub message: String,
}

impl Caller {
    pub fn start(program: &Path, url: &str) -> Self {
        let mut command = Command::new(program);
        command.arg(url).env("NO_PROXY", "127.0.0.1");
        let mut process = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        let outcomes = BufReader::new(process.stdout.take().unwrap());
        Self { process, outcomes }
    }

    /// `names` maps the operation's inputs to their names in Rust.
    pub fn call(&mut self, case: &Case, names: &Value) -> Result<(), Failure> {
        let parameters = case.parameters.iter();
        let parameters = parameters.map(|it| {
            let name = match it.location {
                "path" => {
                    let (before, _) = case.path.split_once(&format!("{{{}}}", it.name)).unwrap();
                    before.matches('{').count().to_string()
                }
                "header" => it.name.to_lowercase(),
                _ => it.name.into(),
            };
            (format!("{} {name}", it.location), &it.value)
        });
        let body = case.body.iter().map(|body| ("body".into(), &body.value));
        let mut inputs = Map::new();
        for (input, value) in parameters.chain(body) {
            let Some(name) = names[&input].as_str() else {
                let message = format!("the method lacks the {input}");
                return Err(Failure {
                    status: None,
                    message,
                });
            };
            inputs.insert(name.into(), value.clone());
        }
        let order = json!({
            "operation": format!("{} {}", case.method, case.path),
            "inputs": inputs,
            // Made-up values know nothing of the limits that the profile adds.
            "check_limits": case.is_example,
        });
        let orders = self.process.stdin.as_mut().unwrap();
        orders.write_all(format!("{order}\n").as_bytes()).unwrap();

        let mut line = String::new();
        self.outcomes.read_line(&mut line).unwrap();
        let outcome: Value =
            serde_json::from_str(&line).unwrap_or_else(|_| panic!("no outcome of {order}"));
        match outcome["failure"].as_str().map(String::from) {
            None => Ok(()),
            Some(message) => Err(Failure {
                status: outcome["status"].as_u64(),
                message,
            }),
        }
    }
}

impl Drop for Caller {
    fn drop(&mut self) {
        // This closes its input, which ends it.
        let _ = self.process.wait();
    }
}
