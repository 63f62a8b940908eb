//! The arithmetic of one rate limit, and the names of operations. Neither needs a clock.

use super::gate::Gate;
use super::ids_of;

/// When each request goes, if each goes as soon as it may and is answered after `latency`.
fn send_times(mut gate: Gate, count: usize, latency: f64) -> Vec<f64> {
    let mut now = 0.0_f64;
    let send = |number| {
        now = now.max(gate.opens_at());
        gate.record(now);
        gate.answered(number, now + latency);
        (now * 1000.0).round() / 1000.0
    };
    (0..count).map(send).collect()
}

#[test]
fn a_window_opens_a_period_after_the_reply() {
    let times = send_times(Gate::window(2.0, 10.0), 6, 0.1);
    assert_eq!(times, [0.0, 0.0, 10.1, 10.1, 20.2, 20.2]);
}

#[test]
fn a_slow_reply_costs_only_the_allowance() {
    let times = send_times(Gate::window(1.0, 10.0), 4, 100.0);
    assert_eq!(times, [0.0, 15.0, 25.7, 36.4]);
}

#[test]
fn a_bucket_gives_a_burst_and_then_one_at_a_time() {
    let times = send_times(Gate::bucket(3.0, 2.0), 6, 0.0);
    assert_eq!(times, [0.0, 0.0, 0.0, 0.5, 1.0, 1.5]);
}

#[test]
fn a_fraction_is_rounded_down_and_less_than_one_stretches_the_window() {
    assert_eq!(send_times(Gate::window(2.9, 1.0), 3, 0.0), [0.0, 0.0, 1.0]);
    assert_eq!(send_times(Gate::window(0.25, 1.0), 3, 0.0), [0.0, 4.0, 8.0]);
}

#[test]
fn no_call_is_told_a_longer_wait_than_it_would_have() {
    for make in [|| Gate::window(3.0, 2.0), || Gate::bucket(3.0, 2.0)] {
        for (ahead, time) in send_times(make(), 20, 0.0).into_iter().enumerate() {
            let soonest = make().soonest(0.0, 0.0, ahead);
            assert!((time - 0.5..=time).contains(&soonest), "{ahead}: {soonest}");
        }
    }
}

#[test]
fn an_operation_is_found_by_its_id_or_its_method_and_by_nothing_else() {
    let operations = [
        ("people.list_people", "get-people"),
        ("sms.send", "send-sms"),
        ("email.send", "sendEmail"),
        ("email.send_sms", "email-to-sms"),
    ];
    for (name, id) in [
        ("list_people", "get-people"),
        ("GetPeople", "get-people"),
        ("email.send", "sendEmail"),
        ("sms().send", "send-sms"),
        ("send_sms", "send-sms"),
        ("email.send_sms", "email-to-sms"),
        ("raw", "raw"),
    ] {
        assert_eq!(ids_of(name, &operations).unwrap(), [id], "{name}");
    }
    for (name, cause) in [
        ("list_peple", "list_peple"),
        ("people", "neither"),
        ("", "neither"),
        ("send", "sms.send or email.send"),
    ] {
        let error = ids_of(name, &operations).unwrap_err();
        assert!(error.contains(cause), "{error}");
    }
}
