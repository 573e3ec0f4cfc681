//! What the model leaves out: failures of the source, and the breaker's very edge.

use lrr::{ErrorKind, Options, Reader};

use crate::options;
use crate::support::source::{Behaviour, ScriptedSource};
use crate::support::subject::is_injected;

#[test]
fn each_failure_of_the_source_counts_once() {
    let behaviour = Behaviour {
        failing_calls: vec![0, 1],
        ..Behaviour::default()
    };
    let mut reader =
        Reader::from_source(ScriptedSource::new(b"a\n", behaviour), &Options::new()).unwrap();
    assert!(is_injected(&reader.next_record().unwrap_err()));
    assert!(is_injected(&reader.read_bytes(&mut [0]).unwrap_err()));
    assert!(reader.next_record().unwrap().is_some());
    assert_eq!(reader.stats().source_errors, 2);
}

#[test]
fn the_breaker_allows_exactly_its_share() {
    for (rate, allowed) in [("5%", 50), ("0.05", 50), ("0.7%", 7), ("0", 0)] {
        for bad in [allowed, allowed + 1] {
            let text = "long\n".repeat(bad) + &"a\n".repeat(1100);
            let options = options(&[
                ("max_line_length", "1"),
                ("long_lines", "truncate"),
                ("max_error_rate", rate),
            ]);
            let mut reader = Reader::new(text.as_bytes(), &options).unwrap();
            while let Ok(Some(_)) = reader.next_record() {}
            let expected = if bad > allowed { 1000 } else { bad + 1100 };
            assert_eq!(reader.stats().lines, expected as u64, "{bad} at {rate}");
        }
    }
}

#[test]
fn a_skipped_last_line_opens_the_breaker_with_or_without_its_newline() {
    let options = options(&[
        ("max_line_length", "1"),
        ("long_lines", "skip"),
        ("max_error_rate", "0"),
    ]);
    for last in ["long\n", "long"] {
        let text = "a\n".repeat(1000) + last;
        let mut reader = Reader::new(text.as_bytes(), &options).unwrap();
        for _ in 0..1000 {
            assert!(reader.next_record().unwrap().is_some());
        }
        let error = reader.next_record().unwrap_err();
        assert!(
            matches!(
                error.kind(),
                ErrorKind::BreakerOpen {
                    bad: 1,
                    lines: 1001,
                    ..
                }
            ),
            "{error}"
        );
    }
}
