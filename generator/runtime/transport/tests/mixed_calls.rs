//! Random mixes of calls that are polled, put aside and dropped, against a server that fails often.

use std::time::Duration;

use crate::runtime::describe::Operation;
use crate::{Client, Error, Pacing};
use fastrand::Rng;
use tokio::time::{sleep, timeout};

use super::fake::{Answer, Arrival, Fake};
use super::{call, millis, seconds};

/// A limit can be set only for an id that the crate knows.
static READ: Operation = Operation {
    id: "raw",
    ..super::READ
};
static WRITE: Operation = Operation {
    id: "raw",
    ..super::WRITE
};

const SEEDS: u64 = 150;
const CALLS: usize = 40;
const PERIOD: Duration = Duration::from_secs(1);
const TIMEOUT: Duration = Duration::from_secs(2);
/// For passing over unpolled calls, and for timers that are rounded up.
const SLACK: Duration = Duration::from_millis(30);

#[derive(Debug, Clone, Copy, PartialEq)]
enum Treatment {
    Polled,
    /// Polled for the first time, left alone for the second, and then polled to its end.
    PutAside(Duration, Duration),
    Dropped(Duration),
}

#[derive(Debug, Clone, Copy)]
struct Plan {
    id: usize,
    start: Duration,
    treatment: Treatment,
}

fn up_to(random: &mut Rng, most: Duration) -> Duration {
    millis(random.u64(..=most.as_millis() as u64))
}

fn random_plan(random: &mut Rng, id: usize) -> Plan {
    let treatment = match random.u8(..10) {
        0..5 => Treatment::Polled,
        5..7 => Treatment::PutAside(up_to(random, seconds(2)), up_to(random, seconds(10))),
        7 => Treatment::PutAside(Duration::ZERO, seconds(600)),
        _ => Treatment::Dropped(up_to(random, seconds(3))),
    };
    let start = up_to(random, seconds(6));
    Plan {
        id,
        start,
        treatment,
    }
}

fn random_answer(random: &mut Rng) -> Answer {
    let answer = match random.u8(..20) {
        0 => return Answer::never(),
        1 => Answer::ban(random.u64(1..4)),
        2 | 3 => Answer::status(429),
        4 => Answer::status(503),
        5 => Answer::lost(),
        _ => Answer::ok(),
    };
    answer.after(up_to(random, millis(200)))
}

/// The outcome, unless the call is dropped first.
async fn make(
    client: Client,
    operation: &'static Operation,
    plan: Plan,
) -> Option<Result<(), Error>> {
    sleep(plan.start).await;
    let call = call(&client, operation).header("x-call", &plan.id.to_string());
    let mut sending = call.send();
    let outcome = match plan.treatment {
        Treatment::Polled => sending.await,
        Treatment::Dropped(after) => timeout(after, sending).await.ok()?,
        Treatment::PutAside(after, pause) => match timeout(after, &mut sending).await {
            Ok(outcome) => outcome,
            Err(_) => {
                sleep(pause).await;
                sending.await
            }
        },
    };
    Some(outcome.map(drop))
}

struct Run {
    seed: u64,
    rate: usize,
    is_repeatable: bool,
    plans: Vec<Plan>,
    outcomes: Vec<Option<Result<(), Error>>>,
    arrivals: Vec<Arrival>,
}

impl Run {
    async fn new(seed: u64) -> Self {
        let mut random = Rng::with_seed(seed);
        // The client's jitter comes from this thread's generator.
        fastrand::seed(seed);
        let mut of_server = random.fork();
        let fake = Fake::new(move |_| random_answer(&mut of_server));
        let (operation, rate) = (if random.bool() { &READ } else { &WRITE }, random.u32(2..8));
        let pacing = Pacing::default().with_limit(operation.id, rate, PERIOD);
        let client = (fake.builder().pacing(pacing).timeout(TIMEOUT).build()).unwrap();
        let plans: Vec<_> = (0..CALLS).map(|id| random_plan(&mut random, id)).collect();
        let spawn = |&plan| tokio::spawn(make(client.clone(), operation, plan));
        let outcomes = futures_util::future::try_join_all(plans.iter().map(spawn)).await;
        Self {
            seed,
            rate: rate as usize,
            is_repeatable: operation.repeatable,
            plans,
            outcomes: outcomes.unwrap(),
            arrivals: fake.arrivals(),
        }
    }

    fn arrivals_of(&self, plan: &Plan) -> Vec<&Arrival> {
        let id = plan.id.to_string();
        (self.arrivals.iter())
            .filter(|it| it.headers["x-call"] == id)
            .collect::<Vec<_>>()
    }

    /// The start and end of each ban that the client was told of.
    fn bans(&self) -> Vec<(Duration, Duration)> {
        let ban = |plan: &Plan, arrival: &Arrival| {
            let length = arrival.answer.headers.get("retry-after")?.to_str().ok()?;
            let start = arrival.at + arrival.answer.delay;
            let is_missed =
                matches!(plan.treatment, Treatment::Dropped(after) if plan.start + after < start);
            (!is_missed).then(|| (start, start + seconds(length.parse().unwrap())))
        };
        (self.plans.iter())
            .flat_map(|plan| (self.arrivals_of(plan).into_iter()).filter_map(|it| ban(plan, it)))
            .collect()
    }

    fn keeps_to_the_rate_and_to_bans(&self) {
        let seed = self.seed;
        for window in self.arrivals.windows(self.rate + 1) {
            let span = window[self.rate].at - window[0].at;
            assert!(
                span >= PERIOD,
                "seed {seed}: too many at {:?}",
                window[0].at
            );
        }
        for (start, end) in self.bans() {
            let sent = (self.arrivals.iter()).find(|it| start < it.at && it.at < end);
            assert!(sent.is_none(), "seed {seed}: sent into a ban: {sent:?}");
        }
    }

    fn tells_the_truth_and_repeats_nothing_unsafe(&self) {
        for (plan, outcome) in self.plans.iter().zip(&self.outcomes) {
            let context = format!("seed {}: {plan:?} {outcome:?}", self.seed);
            let arrivals = self.arrivals_of(plan);
            let taken = (arrivals.iter().filter(|it| it.answer.status != Some(429))).count();
            assert!(self.is_repeatable || taken <= 1, "{context}");
            let is_success =
                |it: &&Arrival| it.answer.status == Some(200) && it.answer.delay < TIMEOUT;
            if let Some(outcome) = outcome {
                assert_eq!(
                    outcome.is_ok(),
                    arrivals.iter().any(is_success),
                    "{context}"
                );
            }
            if let Some(Err(error)) = outcome {
                assert_eq!(error.may_have_been_carried_out(), taken > 0, "{context}");
                assert_eq!(error.attempts() as usize, arrivals.len(), "{context}");
            }
        }
    }

    /// Whether the rate limit is used up at this time. A request counts for a period from its
    /// reply, or from the end of the allowance that `docs/retries.md` describes.
    fn is_full(&self, time: Duration) -> bool {
        let counts = |arrival: &&Arrival| {
            let allowance = PERIOD * if arrival.number < self.rate { 50 } else { 7 } / 100;
            let from = arrival.at + arrival.answer.delay.min(allowance);
            time < from + PERIOD + SLACK
        };
        // The oldest of the latest requests decides.
        let sent = self.arrivals.partition_point(|it| it.at <= time);
        let oldest = sent.checked_sub(self.rate).map(|it| &self.arrivals[it]);
        oldest.filter(counts).is_some()
    }

    fn keeps_no_polled_call_waiting_without_need(&self) {
        let bans = self.bans();
        let polled = (self.plans.iter()).filter(|it| it.treatment == Treatment::Polled);
        for plan in polled {
            let context = format!("seed {}: {plan:?}", self.seed);
            let sent = self.arrivals_of(plan).first().expect(&context).at;
            let mut time = plan.start + SLACK;
            while time + SLACK < sent {
                let is_banned = (bans.iter()).any(|&(from, to)| (from..to + SLACK).contains(&time));
                let is_moving = (self.arrivals.iter()).any(|it| it.at.abs_diff(time) < SLACK);
                assert!(
                    is_banned || is_moving || self.is_full(time),
                    "{context} is held up at {time:?}"
                );
                time += SLACK;
            }
            let later = self.plans.iter().filter(|it| it.start > plan.start);
            for other in later {
                let first = self.arrivals_of(other).first().map(|it| it.at);
                let overtakes = first.is_some_and(|at| at + SLACK < sent);
                assert!(!overtakes, "{context} is overtaken by {other:?}");
            }
        }
    }
}

#[tokio::test(start_paused = true)]
async fn any_mix_of_calls_keeps_the_rules() {
    for seed in 0..SEEDS {
        let run = Run::new(seed).await;
        run.keeps_to_the_rate_and_to_bans();
        run.tells_the_truth_and_repeats_nothing_unsafe();
        run.keeps_no_polled_call_waiting_without_need();
    }
}
