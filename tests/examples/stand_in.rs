//! Sends an SMS and reads its report, then runs `erase_people` and `sync_audience`. All of it goes to a
//! local stand-in for Infobip, so it needs no account.
//!
//! ```sh
//! cargo run -p infobip-tests --example stand_in
//! ```

use std::env::{self, consts::EXE_SUFFIX};
use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;

use infobip::sms::{Message, SendRequest};
use infobip::{Auth, Client};
use infobip_tests::stand_in::{API_KEY, Fault, StandIn};

type Result<T> = std::result::Result<T, Box<dyn Error>>;

#[tokio::main]
async fn main() -> Result<()> {
    let server = StandIn::start()?;
    send_sms(&server).await?;
    run_jobs(&server)
}

async fn send_sms(server: &StandIn) -> Result<()> {
    let client = Client::builder().base_url(server.url());
    let sms = client.auth(Auth::api_key(API_KEY)).build()?.sms();
    // The request gets a 200, but the second number has no country code.
    let phones = ["447700900123", "07700900123"];
    let messages = phones.map(|to| Message::text(to, "Your loaf is ready.").with_sender("Bakery"));
    for recipient in sms
        .send_messages(SendRequest::new(messages))
        .await?
        .recipients()
    {
        println!("SMS to {recipient}");
    }
    let reports = sms.get_delivery_reports().await?;
    for report in reports.into_inner().results.unwrap_or_default() {
        let status = report.status.and_then(|status| status.name);
        let (to, status) = (report.to.unwrap_or_default(), status.unwrap_or_default());
        println!("Delivery report for {to}: {status}");
    }
    Ok(())
}

fn run_jobs(server: &StandIn) -> Result<()> {
    build()?;
    let folder = tempfile::tempdir()?;
    let run = |command: &str| run(command, server, folder.path());

    // A range that Britain keeps for fiction, and a domain that is kept for examples.
    let phones = (0..1_000).map(|n| format!("+44 20 7946 0{n:03}"));
    let emails = (0..19_000).map(|n| format!("person{n}@example.com"));
    let contacts: Vec<_> = phones.chain(emails).collect();
    fs::write(folder.path().join("contacts.txt"), contacts.join("\n"))?;
    {
        let mut state = server.state();
        let known = contacts.iter().take(19_950);
        state.account.people = known.map(|it| it.replace(['+', ' '], "")).collect();
        state.account.faulty.insert("person7@example.com".into());
        state.account.audiences.entry("news".into()).or_default();
        state.gate.calls_per_second = Some(5);
        state.gate.script = [None, Some(Fault::Throttle), Some(Fault::ResetBefore)].into();
    }
    println!(
        "\nThe stand-in knows 19950 of 20000 contacts. One is locked, and two calls will fail."
    );

    run("erase_people contacts.txt")?;
    run("erase_people contacts.txt --yes")?;
    println!("\nThe profile is unlocked.");
    server.state().account.faulty.clear();
    run("erase_people erase_people.failures.txt --yes")?;
    println!("People left: {}", server.state().account.people.len());

    for command in [
        "sync_audience news contacts.txt",
        "sync_audience news contacts.txt --remove",
    ] {
        run(command)?;
        println!(
            "Users in the audience: {}",
            server.state().account.audiences["news"].len()
        );
    }
    Ok(())
}

/// Builds the two examples, beside this one.
fn build() -> Result<()> {
    let mut cargo = Command::new(env!("CARGO"));
    cargo.args([
        "build",
        "--quiet",
        "--example=erase_people",
        "--example=sync_audience",
    ]);
    cargo.args(["--package", env!("CARGO_PKG_NAME")]);
    cargo.args((!cfg!(debug_assertions)).then_some("--release"));
    // Build scripts watch these, and would run again for the values that this program was given.
    for (name, _) in env::vars_os() {
        let text = name.to_string_lossy();
        if text.starts_with("CARGO_PKG_") || text.starts_with("CARGO_MANIFEST_") {
            cargo.env_remove(name);
        }
    }
    if cargo.status()?.success() {
        Ok(())
    } else {
        Err("the examples could not be built".into())
    }
}

fn run(command: &str, server: &StandIn, folder: &Path) -> Result<()> {
    println!("\n$ {command}");
    let (example, arguments) = command.split_once(' ').unwrap_or((command, ""));
    let program = env::current_exe()?.with_file_name(format!("{example}{EXE_SUFFIX}"));
    let status = Command::new(program)
        .args(arguments.split_whitespace())
        .current_dir(folder)
        .envs([("IB_BASE_URL", server.url()), ("IB_API_KEY", API_KEY)])
        .status()?;
    println!("({status})");
    match status.code() {
        Some(0 | 1) => Ok(()),
        _ => Err(format!("`{command}` could not be run").into()),
    }
}
