//! The two example programs, run as a user runs them.

#[cfg(unix)]
use std::{collections::HashSet, process::Command, process::Stdio};

use hyper::StatusCode;
use infobip::messenger::AudienceUser;
use infobip_tests::stand_in::Fault;
use serde_json::json;

use super::desk::Desk;
use super::{AUDIENCE, name};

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
fn sync_audience_says_what_it_did_and_a_dry_run_sends_nothing() {
    let desk = Desk::with_list("a@example.com\nb@example.com\n");
    let runs = [
        (" --dry-run", "2 to add to the audience news", 0),
        ("", "Users added to the audience news: 2", 1),
        (
            " --remove --dry-run",
            "2 to remove from the audience news",
            1,
        ),
        (" --remove", "Users removed from the audience news: 2", 2),
    ];
    for (flags, words, requests) in runs {
        let (status, output) = desk.run(&format!("sync_audience news list.txt{flags}"));
        assert!(status == 0 && output.contains(words), "{output}");
        assert_eq!(desk.requests(), requests);
    }
}

#[test]
fn a_run_on_another_input_keeps_the_earlier_failures() {
    let desk = Desk::with_list("first\n");
    desk.write("second.txt", "second\n");
    desk.write("clean.txt", "a@example.com\n");
    assert_eq!(desk.run("erase_people list.txt --yes").0, 1);

    let (status, output) = desk.run("erase_people clean.txt --yes");
    assert!(
        status == 0 && output.contains("failures.txt is kept"),
        "{output}"
    );
    let (status, output) = desk.run("erase_people second.txt --yes");
    assert!(
        status == 1 && output.contains("in erase_people.failures.2.txt"),
        "{output}"
    );
    assert_eq!(desk.text("erase_people.failures.2.txt"), "second\n");

    desk.run("erase_people erase_people.failures.2.txt --by external-id --yes");
    assert_eq!(desk.text("erase_people.failures.2.txt"), "");
    assert_eq!(desk.text("erase_people.failures.txt"), "first\n");
}

#[test]
fn refused_credentials_stop_the_run_and_every_line_is_kept() {
    let list: String = (0..25_000).map(|n| format!("p{n}@example.com\n")).collect();
    let runs = [
        ("erase_people list.txt --yes", StatusCode::UNAUTHORIZED),
        ("sync_audience news list.txt", StatusCode::FORBIDDEN),
    ];
    for (command, refusal) in runs {
        let desk = Desk::with_list(&list);
        desk.server.state().gate.script = [Some(Fault::Reply(refusal, json!({})))].into();
        let (status, output) = desk.run(&format!("{command} --failures left.txt --report r.csv"));
        assert!(
            status == 2 && output.contains("check IB_API_KEY"),
            "{output}"
        );
        assert_eq!(desk.requests(), 1);
        assert!(desk.text("left.txt") == list);
        let last =
            "25000,p24999@example.com,not sent,the run stopped when its credentials were refused\n";
        assert!(desk.text("r.csv").ends_with(last));
    }
}

#[test]
fn a_key_that_is_revoked_during_a_run_stops_it() {
    let people: Vec<_> = (0..30_000).map(name).collect();
    let desk = Desk::with_list(people.join("\n"));
    desk.server.state().account.people = people.into_iter().collect();
    let revoked = Some(Fault::Reply(StatusCode::UNAUTHORIZED, json!({})));
    desk.server.state().gate.script = [None].into_iter().chain(vec![revoked; 29]).collect();
    let (status, _) = desk.run("erase_people list.txt --by external-id --yes --failures left.txt");
    assert_eq!(status, 2);
    // The first batch, and the eight that may be under way at once.
    assert!(desk.requests() <= 9, "{}", desk.requests());
    let left = desk.text("left.txt").lines().map(String::from).collect();
    assert!(desk.server.state().account.people == left);
}

#[test]
fn the_report_has_every_row_and_no_formula() {
    let desk = Desk::with_list("id\nann\n=1+1\n\n@gone\n+locked\n\"a;-b\"\n");
    desk.know(&["ann", "=1+1", "+locked"]);
    desk.server.state().account.faulty.insert("+locked".into());
    desk.run("erase_people list.txt --by external-id --column id --report r.csv --yes");
    let expected = "line,identifier,outcome,reason\n\
        2,ann,done,\n\
        3,'=1+1,done,\n\
        5,'@gone,not found,\n\
        6,'+locked,failed,The profile is locked\n\
        7,a;'-b,not found,\n";
    assert_eq!(desk.text("r.csv"), expected);
}

#[test]
fn arguments_that_would_lose_or_misread_lines_send_nothing() {
    let desk = Desk::with_list("a@example.com\n");
    let runs = [
        ("--report ./list.txt", "would overwrite"),
        ("--report left.txt --failures ./left.txt", "would overwrite"),
        ("--report missing/r.csv", "missing/r.csv"),
        ("--failures missing/left.txt", "missing/left.txt"),
        ("--failures .", "a plain file"),
        ("--region UK", "two-letter code"),
    ];
    for (flags, cause) in runs {
        let (status, output) = desk.run(&format!("erase_people list.txt --yes {flags}"));
        assert!(status == 2 && output.contains(cause), "{output}");
    }
    assert_eq!(
        (desk.requests(), &*desk.text("list.txt")),
        (0, "a@example.com\n")
    );
}

#[test]
fn a_missing_input_is_named() {
    let (status, output) = Desk::with_list("").run("sync_audience news missing.txt");
    assert!(
        status == 2 && output.starts_with("error: missing.txt: "),
        "{output}"
    );
}

#[test]
fn a_mobile_in_a_former_form_is_erased_as_stored_and_is_not_hashed() {
    let desk =
        Desk::with_list("+52 1 55 1234 5678\n551187654321\n(21) 8765-4321\n+52 1 55 1234 567\n");
    desk.know(&[
        "5215512345678",
        "551187654321",
        "552187654321",
        "525512345678",
    ]);
    let (_, output) = desk.run("erase_people list.txt --region BR --yes");
    assert!(output.starts_with("3 done, 1 failed"), "{output}");
    assert_eq!(desk.people(), ["525512345678"]);

    let (_, output) = desk.run("sync_audience news list.txt --region BR");
    assert!(output.starts_with("0 done, 4 failed"), "{output}");
}

#[test]
fn an_input_that_cannot_be_read_to_its_end_is_not_replaced_by_its_failures() {
    let list = format!("a\nlocked\n{}\nb\n", "x".repeat(2 << 20));
    let desk = Desk::with_list(&list);
    desk.server.state().account.faulty.insert("locked".into());
    let (status, output) =
        desk.run("erase_people list.txt --by external-id --yes --failures list.txt");
    assert!(status == 2 && output.contains("from line 3 on"), "{output}");
    assert_eq!(desk.text("list.2.txt"), "locked\n");
    assert!(desk.text("list.txt") == list);
}

#[cfg(unix)]
#[test]
fn after_a_signal_or_a_closed_pipe_the_failures_are_exactly_those_who_are_left() {
    for signal in [Some("INT"), Some("TERM"), Some("HUP"), None] {
        let people: Vec<_> = (0..50_000).map(name).collect();
        let desk = Desk::with_list(people.join("\n"));
        desk.server.state().account.people = people.into_iter().collect();
        // Its failure is printed, which meets the closed pipe.
        desk.server.state().account.faulty.insert(name(1_500));
        let mut command =
            desk.command("erase_people list.txt --by external-id --yes --failures list.txt");
        let child = command.stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut child = child.spawn().unwrap();
        if let Some(signal) = signal {
            // The program listens for signals before it sends anything.
            while desk.requests() == 0 && child.try_wait().unwrap().is_none() {
                std::thread::sleep(std::time::Duration::from_millis(2));
            }
            let kill = format!("kill -{signal} {}", child.id());
            assert!(
                Command::new("sh")
                    .args(["-c", &kill])
                    .status()
                    .unwrap()
                    .success()
            );
        } else {
            drop((child.stdout.take(), child.stderr.take()));
        }
        assert_eq!(
            child.wait_with_output().unwrap().status.code(),
            Some(1),
            "{signal:?}"
        );

        let left: HashSet<_> = desk.text("list.txt").lines().map(String::from).collect();
        assert!((2..50_000).contains(&left.len()), "{signal:?}");
        assert!(desk.server.state().account.people == left, "{signal:?}");
    }
}
