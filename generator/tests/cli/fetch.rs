use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::thread::{self, JoinHandle};

use crate::{Desk, LIBRARY, assert_has};

/// Answers one request, or with an empty reply stalls. Gives the URL, and then the request line.
pub fn serve(reply: String) -> (String, JoinHandle<String>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/openapi", listener.local_addr().unwrap());
    let server = thread::spawn(move || {
        let (mut stream, _) = listener.accept().unwrap();
        let lines = BufReader::new(&stream).lines().map(Result::unwrap);
        let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
        stream.write_all(reply.as_bytes()).unwrap();
        if reply.is_empty() {
            // Until the client gives up.
            let _ = stream.read(&mut [0]);
        }
        head[0].clone()
    });
    (url, server)
}

fn reply(status: &str, length: usize, body: &str) -> String {
    format!("HTTP/1.1 {status}\r\ncontent-length: {length}\r\nconnection: close\r\n\r\n{body}")
}

pub fn whole(body: &str) -> String {
    reply("200 OK", body.len(), body)
}

#[test]
fn the_default_file_is_not_the_checked_in_spec() {
    let desk = Desk::new();
    let newer = LIBRARY.replace("'1'", "'2'");
    let (url, server) = serve(whole(&newer));
    assert_has(
        &desk.run(&format!("fetch --url {url}"), 0),
        &[
            "infobip-codegen diff spec/openapi.yaml spec/published.json",
            "infobip-codegen codegen --spec spec/published.json --out target/published",
        ],
    );
    assert_eq!(server.join().unwrap(), "GET /openapi HTTP/1.1");
    assert_eq!(
        [
            desk.read("spec/published.json"),
            desk.read("spec/openapi.yaml")
        ],
        [&newer, LIBRARY]
    );
    assert_eq!(desk.files("").len(), 2);
}

#[test]
fn a_product_is_added_to_the_path_and_redirects_are_followed() {
    let desk = Desk::new();
    desk.write("sms.json", "old");
    let (target, _) = serve(whole(LIBRARY));
    let (url, server) = serve(reply(&format!("302 Found\r\nlocation: {target}"), 0, ""));
    desk.run(
        &format!("fetch --url {url}/?v=1 --product sms --to sms.json"),
        0,
    );
    assert_eq!(server.join().unwrap(), "GET /openapi/sms?v=1 HTTP/1.1");
    assert_eq!(desk.read("sms.json"), LIBRARY);
}

#[test]
fn a_bad_reply_leaves_the_old_file() {
    let desk = Desk::new();
    desk.write("api.json", "old");
    let before = desk.files("");
    for (reply, cause) in [
        (reply("503 Busy", LIBRARY.len(), LIBRARY), "status 503"),
        (
            reply("200 OK", LIBRARY.len() + 1, LIBRARY),
            "connection was cut",
        ),
        (whole("<html>Sign in</html>"), "HTML"),
        (
            whole(r#"{"error": "no such product"}"#),
            "not an OpenAPI document",
        ),
        (whole(r#"{"openapi": "3.1.0", "paths": {"#), "cut off"),
        (String::new(), "timed out after 2s"),
    ] {
        let timeout = if reply.is_empty() { 2 } else { 60 };
        let (url, _) = serve(reply);
        assert_has(
            &desk.run(
                &format!("fetch --url {url} --to api.json --timeout {timeout}"),
                2,
            ),
            &[&url, cause],
        );
        assert_eq!(desk.files(""), before);
    }
}

#[test]
fn https_is_spoken() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}/", listener.local_addr().unwrap());
    let server = thread::spawn(move || {
        let mut record = [0];
        listener
            .accept()
            .unwrap()
            .0
            .read_exact(&mut record)
            .unwrap();
        record
    });
    Desk::new().run(&format!("fetch --url {url}"), 2);
    const TLS_HANDSHAKE: u8 = 22;
    assert_eq!(server.join().unwrap(), [TLS_HANDSHAKE]);
}

#[test]
fn bad_arguments_are_refused() {
    let desk = Desk::new();
    assert_has(
        &desk.run("fetch --url spec/openapi.yaml", 2),
        &["must start with https://"],
    );
    let (url, _) = serve(whole(LIBRARY));
    assert_has(
        &desk.run(&format!("fetch --url {url} --product ../a"), 2),
        &["only letters"],
    );
}
