//! Running a command, and what that cost.

use std::process::Command;
use std::time::Instant;

use super::Result;
use super::tools::GNU_TIME;

/// Lines of a failed command's output to show.
const TAIL: usize = 30;

#[derive(Clone, Copy)]
pub struct Usage {
    pub wall_seconds: f64,
    /// User and system time, of all processes.
    pub cpu_seconds: f64,
    /// The resident memory of the largest process.
    pub peak_mib: f64,
}

impl Usage {
    /// GNU time starts the command: a child of this process would inherit its peak memory.
    pub fn of(command: &Command) -> Result<Self> {
        let mut timed = GNU_TIME.command();
        timed
            .args(["--format", "\n%U %S %M"])
            .arg(command.get_program())
            .args(command.get_args());
        timed.envs(
            command
                .get_envs()
                .filter_map(|(name, value)| Some((name, value?))),
        );
        timed.current_dir(command.get_current_dir().unwrap_or(".".as_ref()));

        let start = Instant::now();
        let printed = run(&mut timed)?;
        let wall_seconds = start.elapsed().as_secs_f64();
        let line = printed.lines().last().unwrap_or_default();
        let figures: Vec<f64> = line.split(' ').map_while(|it| it.parse().ok()).collect();
        let [user, system, kib] = figures[..] else {
            return Err(format!("GNU time printed {line:?}").into());
        };
        Ok(Self {
            wall_seconds,
            cpu_seconds: user + system,
            peak_mib: kib / 1024.0,
        })
    }

    /// The cost of this and then `next`.
    pub fn then(self, next: Self) -> Self {
        Self {
            wall_seconds: self.wall_seconds + next.wall_seconds,
            cpu_seconds: self.cpu_seconds + next.cpu_seconds,
            peak_mib: self.peak_mib.max(next.peak_mib),
        }
    }

    /// The median of each figure.
    pub fn median(runs: &[Self]) -> Self {
        let median = |figure: fn(&Self) -> f64| {
            let mut figures: Vec<_> = runs.iter().map(figure).collect();
            figures.sort_by(f64::total_cmp);
            figures[figures.len() / 2]
        };
        Self {
            wall_seconds: median(|it| it.wall_seconds),
            cpu_seconds: median(|it| it.cpu_seconds),
            peak_mib: median(|it| it.peak_mib),
        }
    }
}

/// Runs a command that must succeed, and gives what it wrote to stderr.
pub fn run(command: &mut Command) -> Result<String> {
    let output = command
        .output()
        .map_err(|error| format!("{command:?}: {error}"))?;
    let printed = String::from_utf8_lossy(&output.stderr);
    if output.status.success() {
        return Ok(printed.into());
    }
    let lines: Vec<_> = printed.lines().collect();
    let tail = lines[lines.len().saturating_sub(TAIL)..].join("\n");
    Err(format!("{command:?} failed ({}):\n{tail}", output.status).into())
}

/// The medians of measures that take turns, so that a slow spell of the machine meets them all.
pub fn in_turns<const N: usize>(
    runs: usize,
    measures: [&dyn Fn() -> Result<Usage>; N],
) -> Result<[Usage; N]> {
    let mut usages = [(); N].map(|()| Vec::new());
    for _ in 0..runs {
        for (usages, measure) in usages.iter_mut().zip(measures) {
            usages.push(measure()?);
        }
    }
    Ok(usages.map(|runs| Usage::median(&runs)))
}
