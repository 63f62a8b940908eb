//! Prism, a mock server that validates requests against the document, and raw requests to it.

use std::io::{self, BufRead, BufReader};
use std::path::Path;
use std::process::{Child, Command, Stdio};
use std::{env, thread};

use infobip::reqwest::{self, RequestBuilder, multipart};
use percent_encoding::{NON_ALPHANUMERIC, utf8_percent_encode};
use serde_json::Value;
use tokio::runtime::Runtime;

use super::cases::{Body, Case};

pub struct Prism {
    pub url: String,
    runtime: Runtime,
    http: reqwest::Client,
    process: Child,
}

pub struct Answer {
    pub status: u16,
    /// How the request, or Prism's own reply, breaks the document.
    pub violations: String,
    pub body: String,
}

impl Prism {
    pub fn start(document: &Path) -> Self {
        let program = env::var_os("PRISM").unwrap_or("prism".into());
        let mut command = Command::new(&program);
        command
            .args(["mock", "-h", "127.0.0.1", "-p", "0"])
            .arg(document);
        let mut process = command.stdout(Stdio::piped()).spawn().unwrap_or_else(|error| {
            panic!(
                "cannot run {program:?}: {error}. Run `npm install -g @stoplight/prism-cli@5.14.2`, \
                 or set PRISM to its path."
            )
        });
        let mut log = BufReader::new(process.stdout.take().unwrap());
        let port = (&mut log).lines().find_map(|line| {
            let line = line.unwrap();
            let (_, rest) = line.split_once("listening on http://127.0.0.1:")?;
            rest.split(|it: char| !it.is_ascii_digit())
                .next()
                .map(String::from)
        });
        // Prism would stall on a full pipe.
        thread::spawn(move || io::copy(&mut log, &mut io::sink()));
        let http = reqwest::Client::builder()
            .no_proxy()
            .redirect(reqwest::redirect::Policy::none());
        Self {
            url: format!(
                "http://127.0.0.1:{}",
                port.expect("Prism ended before it listened")
            ),
            runtime: Runtime::new().unwrap(),
            http: http.build().unwrap(),
            process,
        }
    }

    /// Sends the request with no generated code.
    pub fn raw(&self, case: &Case) -> Answer {
        self.runtime.block_on(async {
            let response = self.request(case).send().await.unwrap();
            let violations = response.headers().get("sl-violations");
            Answer {
                status: response.status().as_u16(),
                violations: String::from_utf8_lossy(violations.map_or(&[], |it| it.as_bytes()))
                    .into(),
                body: response.text().await.unwrap(),
            }
        })
    }

    fn request(&self, case: &Case) -> RequestBuilder {
        let at = |location| {
            case.parameters
                .iter()
                .filter(move |it| it.location == location)
        };
        let path = at("path").fold(case.path.to_owned(), |path, it| {
            path.replace(&format!("{{{}}}", it.name), &escape(&text(&it.value)))
        });
        let query = urlencoded(at("query").map(|it| (it.name, &it.value)));
        let url = format!("{}{path}?{query}", self.url);
        let request = self.http.request(case.method.parse().unwrap(), url);
        let request = at("header").fold(request, |request, it| {
            request.header(it.name, text(&it.value))
        });
        let request = request
            .header("authorization", "App key")
            .header("accept", "application/json, application/octet-stream");
        match &case.body {
            Some(body) => with_body(request, body),
            None => request,
        }
    }
}

impl Drop for Prism {
    fn drop(&mut self) {
        let _ = self.process.kill().and_then(|()| self.process.wait());
    }
}

fn with_body(request: RequestBuilder, body: &Body) -> RequestBuilder {
    let fields = body.value.as_object().into_iter().flatten();
    let content = match body.media_type {
        "application/json" => body.value.to_string(),
        "application/x-www-form-urlencoded" => urlencoded(fields.map(|(name, it)| (&**name, it))),
        "multipart/form-data" => {
            let mut form = multipart::Form::new();
            for (name, value) in fields {
                for item in items(value) {
                    let mut part = multipart::Part::text(text(item));
                    if body.files.contains(name) {
                        part = part.file_name("sample").mime_str("text/plain").unwrap();
                    }
                    form = form.part(name.clone(), part);
                }
            }
            return request.multipart(form);
        }
        _ => text(&body.value),
    };
    request
        .header("content-type", body.media_type)
        .body(content)
}

fn urlencoded<'a>(fields: impl Iterator<Item = (&'a str, &'a Value)>) -> String {
    let pairs = fields.flat_map(|(name, value)| {
        items(value)
            .iter()
            .map(move |item| format!("{}={}", escape(name), escape(&text(item))))
    });
    pairs.collect::<Vec<_>>().join("&")
}

fn items(value: &Value) -> &[Value] {
    value
        .as_array()
        .map_or(std::slice::from_ref(value), Vec::as_slice)
}

fn text(value: &Value) -> String {
    value
        .as_str()
        .map_or_else(|| value.to_string(), String::from)
}

fn escape(text: &str) -> String {
    utf8_percent_encode(text, NON_ALPHANUMERIC).to_string()
}
