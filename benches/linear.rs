//! CPU time on the worst inputs at two sizes. A ratio near 10 is linear, and near 100 quadratic.

#[allow(dead_code, reason = "the tests use the rest")]
#[path = "../tests/support/mod.rs"]
mod support;

use rustix::time::{ClockId, clock_gettime};

use support::worst::{self, Worst};

const BUFFER_SIZE: usize = 128 << 10;
const ROUNDS: usize = 3;

fn cpu_milliseconds() -> f64 {
    let time = clock_gettime(ClockId::ThreadCPUTime);
    time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
}

fn fastest(case: &Worst, size: usize) -> f64 {
    let scenario = case.scenario(size, BUFFER_SIZE);
    let round = |_| {
        let start = cpu_milliseconds();
        case.read(&scenario);
        cpu_milliseconds() - start
    };
    (0..ROUNDS).map(round).fold(f64::MAX, f64::min)
}

fn main() {
    println!(
        "{:34}{:>8}{:>10}{:>10}{:>7}",
        "case", "1x KiB", "1x ms", "10x ms", "ratio"
    );
    for case in worst::all() {
        let kib = if case.read_size.is_some() { 64 } else { 4096 };
        let [small, large] = [kib, 10 * kib].map(|kib| fastest(&case, kib << 10));
        println!(
            "{:34}{kib:8}{small:10.2}{large:10.2}{:7.1}",
            case.name,
            large / small
        );
    }
}
