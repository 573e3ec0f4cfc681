//! Any sequence of calls matches the model. It goes through the C ABI, for AddressSanitizer to see.

#![no_main]

use libfuzzer_sys::arbitrary::{Result, Unstructured};
use lrr_fuzz::support::c_reader::CReader;
use lrr_fuzz::{call, offset, scenario, some};

libfuzzer_sys::fuzz_target!(|data: &[u8]| check(Unstructured::new(data)).unwrap());

fn check(mut data: Unstructured) -> Result<()> {
    let calls = some(&mut data, 31, call)?;
    let split = some(&mut data, 1, |data| Ok((offset(data)?, offset(data)?)))?.pop();
    scenario(data)?.check_calls::<CReader>(split, &calls);
    Ok(())
}
