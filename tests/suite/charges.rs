//! What an object store would charge: seeks, requests and bytes.

use std::ops::Range;

use lrr::{Options, Reader};

use crate::support::source::{Behaviour, ReadLog, ScriptedSource};
use crate::{options, split};

const BUFFER: u64 = 128 << 10;
const LITTLE: u64 = 8 << 10;

fn open<'a>(input: &'a [u8], options: &Options) -> (Reader<ScriptedSource<'a>>, ReadLog) {
    let source = ScriptedSource::new(
        input,
        Behaviour {
            seekable: true,
            ..Behaviour::default()
        },
    );
    let log = source.log.clone();
    (Reader::from_source(source, options).unwrap(), log)
}

/// The number of records, and the reads that it took to get them.
fn read_all(input: &[u8], options: &Options) -> (usize, Vec<Range<u64>>) {
    let (mut reader, log) = open(input, options);
    let records = std::iter::from_fn(|| reader.next_record().unwrap().map(drop)).count();
    (records, log.take())
}

fn log_lines(terminator: &str, count: usize) -> Vec<u8> {
    ("x".repeat(120) + terminator).repeat(count).into_bytes()
}

#[test]
fn a_split_costs_one_seek_full_reads_and_little_past_its_end() {
    const LENGTH: u64 = 1_000_003;
    for (terminator, custom) in [("\n", false), ("\r\n", false), ("-->", true), ("||", true)] {
        let input = log_lines(terminator, 30_000);
        let mut total = 0;
        for start in (0..input.len() as u64).step_by(LENGTH as usize) {
            let end = (start + LENGTH).min(input.len() as u64);
            let mut options = split(start, end - start);
            if custom {
                options.set("delimiter", terminator).unwrap();
            }
            let (records, reads) = read_all(&input, &options);
            total += records;

            let context = format!("{terminator:?} at {start}: {reads:?}");
            assert!(
                reads.array_windows().all(|[a, b]| a.end == b.start),
                "{context}"
            );
            assert!(start - reads[0].start <= LITTLE, "{context}");
            assert!(reads.last().unwrap().end <= end + LITTLE, "{context}");
            let mut inside = reads.iter().filter(|read| read.end < end);
            assert!(
                inside.all(|read| read.end - read.start == BUFFER),
                "{context}"
            );
            assert!(
                reads.len() as u64 <= (end - start) / BUFFER + 3,
                "{context}"
            );
        }
        assert_eq!(total, 30_000);
    }
}

#[test]
fn a_split_inside_one_huge_line_stops_at_its_own_end() {
    let (records, reads) = read_all(&vec![b'x'; 4 << 20], &split(1000, 300_000));
    assert_eq!(records, 0);
    assert!(reads.last().unwrap().end <= 301_000 + LITTLE, "{reads:?}");
}

#[test]
fn a_line_over_the_limit_fails_without_being_read() {
    let input = vec![b'x'; 4 << 20];
    let (mut reader, log) = open(&input, &options(&[("max_line_length", "1000")]));
    assert!(reader.next_record().is_err());
    assert!(log.take().last().unwrap().end <= BUFFER);
}

#[test]
fn a_seek_or_reset_inside_the_buffer_is_free() {
    let input = log_lines("\n", 1000);
    let (mut reader, log) = open(&input, &Options::new());
    reader.mark(0);
    reader.next_record().unwrap();
    log.take();

    reader.seek(242).unwrap();
    assert_eq!(reader.next_record().unwrap().unwrap().offset, 242);
    reader.reset().unwrap();
    assert_eq!(reader.next_record().unwrap().unwrap().offset, 0);
    assert_eq!(log.take(), []);
}

#[test]
fn one_line_after_a_far_seek_reads_little() {
    let input = log_lines("\n", 30_000);
    let (mut reader, log) = open(&input, &Options::new());
    reader.seek(121 * 20_000).unwrap();
    assert_eq!(reader.next_record().unwrap().unwrap().bytes.len(), 120);
    assert!(
        log.take()
            .iter()
            .map(|read| read.end - read.start)
            .sum::<u64>()
            <= LITTLE
    );
}

#[test]
fn a_batch_that_has_a_record_does_not_read_again() {
    let behaviour = Behaviour {
        read_sizes: vec![5],
        failing_calls: vec![1],
        ..Behaviour::default()
    };
    let source = ScriptedSource::new(b"a\nb\ncc\n", behaviour);
    let mut reader = Reader::from_source(source, &Options::new()).unwrap();
    assert_eq!(reader.next_batch(100).unwrap().len(), 2);
}
