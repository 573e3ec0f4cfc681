//! Both vector files, through the exported C functions.

#![allow(unsafe_code)]

use std::ffi::CString;
use std::mem::MaybeUninit;
use std::ptr;

use serde_json::Value;

use crate::support::c_abi::*;

/// A buffer size, and a batch capacity or `None` for `lrr_next`.
type Mode = (usize, Option<usize>);

fn modes() -> impl Iterator<Item = Mode> {
    [1, 2, 3, 7, 64, 4096]
        .into_iter()
        .flat_map(|size| [(size, None), (size, Some(3))])
}

fn read_split(case: &Value, start: u64, length: u64, mode: Mode) -> Vec<(u64, Vec<u8>)> {
    let input = unhex(&case["input_hex"]);
    let (buffer_size, capacity) = mode;
    let text = |number: u64| CString::new(number.to_string()).unwrap();
    let mut records = Vec::new();
    // SAFETY: the calls follow lrr.h: `input` outlives the reader, and each record is copied
    // before the next read.
    unsafe {
        let options = lrr_options_new();
        let set = |name: &std::ffi::CStr, number| {
            assert_eq!(
                lrr_options_set(options, name.as_ptr(), text(number).as_ptr()),
                OK
            );
        };
        set(c"buffer_size", buffer_size as u64);
        if let Some(max_line) = case["max_line"].as_u64() {
            set(c"hadoop_max_line_length", max_line);
        }
        if !case["delimiter_hex"].is_null() {
            let delimiter = unhex(&case["delimiter_hex"]);
            assert_eq!(
                lrr_options_set_delimiter(options, delimiter.as_ptr(), delimiter.len()),
                OK
            );
        }
        assert_eq!(lrr_options_set_split(options, start, length), OK);
        let mut reader = ptr::null_mut();
        assert_eq!(
            lrr_open_memory(input.as_ptr(), input.len(), options, &mut reader),
            OK
        );
        lrr_options_free(options);

        let mut out = Box::<[CRecord]>::new_uninit_slice(capacity.unwrap_or(1));
        loop {
            let mut count = 1;
            let status = match capacity {
                None => lrr_next(reader, out[0].as_mut_ptr()),
                Some(room) => lrr_next_batch(reader, out.as_mut_ptr().cast(), room, &mut count),
            };
            if status == EOF {
                break;
            }
            assert_eq!(status, OK);
            for record in out[..count]
                .iter()
                .map(|slot| MaybeUninit::assume_init_ref(slot))
            {
                let bytes = std::slice::from_raw_parts(record.data, record.len);
                records.push((record.offset, bytes.to_vec()));
            }
        }
        lrr_close(reader);
    }
    records
}

fn cases(jsonl: &str) -> Vec<Value> {
    jsonl
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

fn list<T>(array: &Value, convert: impl Fn(&Value) -> T) -> Vec<T> {
    array.as_array().unwrap().iter().map(convert).collect()
}

fn number(value: &Value) -> u64 {
    value.as_u64().unwrap()
}

fn unhex(value: &Value) -> Vec<u8> {
    let hex = value.as_str().unwrap();
    (0..hex.len())
        .step_by(2)
        .map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap())
        .collect()
}

#[test]
fn each_split_has_the_records_that_hadoop_gives_it() {
    let cases = cases(include_str!("../vectors/split-vectors.jsonl"));
    assert_eq!(cases.len(), 390);
    for case in &cases {
        for split in case["splits"].as_array().unwrap() {
            let (start, length) = (number(&split["start"]), number(&split["length"]));
            let expected = list(&split["records"], |pair| {
                (number(&pair[0]), unhex(&pair[1]))
            });
            for mode in modes() {
                let actual = read_split(case, start, length, mode);
                assert_eq!(actual, expected, "{} at {start}, {mode:?}", case["name"]);
            }
        }
    }
}

#[test]
fn splits_that_hadoop_gets_wrong_give_the_whole_file() {
    let cases = cases(include_str!("../vectors/hadoop-faults.jsonl"));
    assert_eq!(cases.len(), 40);
    for case in &cases {
        let size = unhex(&case["input_hex"]).len() as u64;
        let edges = [vec![0], list(&case["cuts"], number), vec![size]].concat();
        for mode in modes() {
            let actual: Vec<_> = (edges.array_windows())
                .flat_map(|&[start, end]| read_split(case, start, end - start, mode))
                .map(|(_, bytes)| bytes)
                .collect();
            assert_eq!(
                actual,
                list(&case["whole"], unhex),
                "{}, {mode:?}",
                case["name"]
            );
        }
    }
}
