//! The two example programs, run as a user runs them.

use std::env::consts::EXE_SUFFIX;
use std::fs;
use std::process::{Command, Output};

use infobip::messenger::AudienceUser;
use infobip_tests::stand_in::{API_KEY, StandIn};
use tempfile::TempDir;

use super::{AUDIENCE, name, start};

struct Desk {
    server: StandIn,
    folder: TempDir,
}

impl Desk {
    fn with_list(list: impl AsRef<[u8]>) -> Self {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("list.txt"), list).unwrap();
        let (server, _) = start(0);
        Self { server, folder }
    }

    fn command(&self, line: &str) -> Command {
        let (example, arguments) = line.split_once(' ').unwrap();
        let mut program = std::env::current_exe().unwrap();
        program.pop();
        program.set_file_name(format!("examples/{example}{EXE_SUFFIX}"));
        assert!(
            program.exists(),
            "run `cargo test` without `--test`, so that it builds the examples"
        );
        let mut command = Command::new(program);
        command
            .args(arguments.split(' '))
            .current_dir(self.folder.path());
        command.envs([("IB_BASE_URL", self.server.url()), ("IB_API_KEY", API_KEY)]);
        command
    }

    /// Its exit status, and all that it printed.
    fn run(&self, line: &str) -> (i32, String) {
        let Output {
            status,
            stdout,
            stderr,
        } = self.command(line).output().unwrap();
        (
            status.code().unwrap(),
            String::from_utf8([stdout, stderr].concat()).unwrap(),
        )
    }

    fn read(&self, file: &str) -> Vec<u8> {
        fs::read(self.folder.path().join(file)).unwrap()
    }
}

#[test]
fn erase_people_counts_then_erases_then_takes_its_failures_back() {
    let desk = Desk::with_list(
        "\u{feff}+44 (0)20 7946 0001\r\n\na@example.com\nb@example.com\ngone@example.com",
    );
    let people = [
        "442079460001",
        "a@example.com",
        "b@example.com",
        "kept@example.com",
    ];
    desk.server.state().account.people = people.map(String::from).into();
    desk.server
        .state()
        .account
        .faulty
        .insert("b@example.com".into());

    let (status, output) = desk.run("erase_people list.txt");
    assert!(status == 0 && output.starts_with("4 to erase"), "{output}");
    assert_eq!(desk.server.state().gate.requests, 0);

    let (status, output) = desk.run("erase_people list.txt --yes");
    assert!(
        status == 1 && output.starts_with("2 done, 1 not found, 1 failed"),
        "{output}"
    );
    assert!(
        output.contains("line 4: failed: The profile is locked"),
        "{output}"
    );
    assert_eq!(desk.read("erase_people.failures.txt"), b"b@example.com\n");

    desk.server.state().account.faulty.clear();
    let (status, output) = desk.run("erase_people erase_people.failures.txt --yes");
    assert!(status == 0 && output.starts_with("1 done"), "{output}");
    assert_eq!(desk.read("erase_people.failures.txt"), b"");
    assert_eq!(
        desk.server.state().account.people,
        ["kept@example.com".to_owned()].into()
    );
}

#[test]
fn sync_audience_sends_hashes_and_keeps_unreadable_lines() {
    let desk = Desk::with_list(b"020 7946 0001\nnot a phone\n\xff\xfe\nA@example.com\n");
    let (status, output) = desk.run("sync_audience news list.txt --region GB --failures left.txt");
    assert!(
        status == 1 && output.starts_with("2 done, 2 failed"),
        "{output}"
    );
    assert_eq!(desk.read("left.txt"), b"not a phone\n\xff\xfe\n");
    let user = AudienceUser::from_phone_and_email("+442079460001", "a@example.com").unwrap();
    let hashes = [user.phone.unwrap(), user.email.unwrap()];
    assert_eq!(
        desk.server.state().account.audiences[AUDIENCE],
        hashes.into()
    );

    desk.run("sync_audience news list.txt --region GB --remove");
    assert!(desk.server.state().account.audiences[AUDIENCE].is_empty());
}

#[test]
fn a_missing_input_is_named() {
    let (status, output) = Desk::with_list("").run("sync_audience news missing.txt");
    assert!(
        status == 2 && output.starts_with("error: missing.txt: "),
        "{output}"
    );
}

#[cfg(unix)]
#[test]
fn after_an_interrupt_the_failures_are_exactly_those_who_are_left() {
    let people: Vec<_> = (0..100_000).map(name).collect();
    let desk = Desk::with_list(people.join("\n"));
    desk.server.state().account.people = people.into_iter().collect();
    let mut command =
        desk.command("erase_people list.txt --by external-id --yes --failures list.txt");
    let child = command
        .stdout(std::process::Stdio::piped())
        .stderr(std::process::Stdio::piped());
    let mut child = child.spawn().unwrap();
    // By its second burst the program is surely listening for the signal.
    while desk.server.state().gate.requests <= 5 && child.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    let interrupt = format!("kill -INT {}", child.id());
    assert!(
        Command::new("sh")
            .args(["-c", &interrupt])
            .status()
            .unwrap()
            .success()
    );
    assert_eq!(child.wait_with_output().unwrap().status.code(), Some(1));

    let remaining = String::from_utf8(desk.read("list.txt")).unwrap();
    let remaining: std::collections::HashSet<_> = remaining.lines().map(String::from).collect();
    assert!((1..100_000).contains(&remaining.len()));
    assert!(desk.server.state().account.people == remaining);
}
