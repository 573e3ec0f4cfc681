//! Work on the worst inputs, counted at the source. `benches/linear.rs` measures their time.

use crate::support::worst;

const BUFFER: usize = 4 << 10;

#[test]
fn reads_and_bytes_are_in_proportion_to_the_size() {
    for case in worst::all() {
        let unit = if case.read_size.is_some() {
            2 << 10
        } else {
            32 << 10
        };
        for size in [unit, 10 * unit] {
            let (reads, bytes) = case.read(&case.scenario(size, BUFFER));
            let context = format!("{} at {size}: {reads} reads, {bytes} bytes", case.name);
            assert!(bytes <= 3 * size, "{context}");
            assert!(
                reads <= bytes / case.read_size.unwrap_or(BUFFER) + 4,
                "{context}"
            );
        }
    }
}

#[test]
fn a_split_looks_back_over_its_run_and_no_further() {
    const RUN: usize = 20_000;
    for delimiter in ["||", &"|".repeat(1024)] {
        let [near, far] = [100_000, 1_000_000].map(|before| {
            let input = ["x".repeat(before), "|".repeat(2 * RUN)].concat();
            let mut options = crate::split((before + RUN) as u64, 2048);
            options.set("buffer_size", &BUFFER.to_string()).unwrap();
            options.set("delimiter", delimiter).unwrap();
            let mut reader =
                lrr::Reader::from_source(lrr::source::Memory(input), &options).unwrap();
            assert_eq!(crate::rest(&mut reader).len(), 2048 / delimiter.len());
            reader.stats().bytes as usize
        });
        assert!(near == far && far <= 6 * RUN, "{near} and {far} bytes");
    }
}
