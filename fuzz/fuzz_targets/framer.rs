//! Any text under any rules, whole and in splits, gives the reference's records.

#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use lrr_fuzz::{offset, scenario, some};

libfuzzer_sys::fuzz_target!(|data: &[u8]| check(Unstructured::new(data)).unwrap());

fn check(mut data: Unstructured) -> Result<()> {
    let cuts = some(&mut data, 4, offset)?;
    let mut scenario = scenario(data)?;
    // Each split has a breaker of its own, so splits and whole would stop at different lines.
    scenario.rules.max_bad_percent = None;
    scenario.check_splits(&cuts);
    Ok(())
}
