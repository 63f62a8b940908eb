//! The table that a row prints.

use super::usage::Usage;

/// The highest ratios that meet a row's target.
#[derive(Default)]
pub struct Target {
    wall: Option<f64>,
    cpu: Option<f64>,
    memory: Option<f64>,
}

impl Target {
    pub fn wall(most: f64) -> Self {
        let wall = Some(most);
        Self {
            wall,
            ..Self::default()
        }
    }

    pub fn cpu(most: f64) -> Self {
        let cpu = Some(most);
        Self {
            cpu,
            ..Self::default()
        }
    }

    pub fn memory(self, most: f64) -> Self {
        let memory = Some(most);
        Self { memory, ..self }
    }
}

pub fn heading(title: &str) {
    println!(
        "\n{title}\n  {:<20}{:>12}{:>12}{:>14}",
        "", "wall", "CPU", "peak memory"
    );
}

pub fn figures(name: &str, usage: Usage) {
    println!(
        "  {name:<20}{:>10.2} s{:>10.2} s{:>10.0} MiB",
        usage.wall_seconds, usage.cpu_seconds, usage.peak_mib
    );
}

pub fn compare(names: [&str; 2], [first, second]: [Usage; 2], target: &Target) {
    figures(names[0], first);
    figures(names[1], second);
    let wall = first.wall_seconds / second.wall_seconds;
    let cpu = first.cpu_seconds / second.cpu_seconds;
    let memory = first.peak_mib / second.peak_mib;
    println!("  {:<20}{wall:>12.3}{cpu:>12.3}{memory:>14.3}", "ratio");
    verdict("wall time", wall, target.wall);
    verdict("CPU time", cpu, target.cpu);
    verdict("memory", memory, target.memory);
}

fn verdict(figure: &str, ratio: f64, most: Option<f64>) {
    if let Some(most) = most {
        let verdict = if ratio <= most { "met" } else { "MISSED" };
        println!("  target for {figure}, at most {most:.2}: {verdict}");
    }
}
