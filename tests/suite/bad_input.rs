//! Each mistake gets its own error, which names cause, file and offset.

use std::io;

use lrr::source::Memory;
use lrr::{Error, ErrorKind, Options, Reader};

use crate::{options, rest, split};

#[track_caller]
fn assert_mentions(error: &Error, words: &[&str]) {
    let message = error.to_string();
    for word in words {
        assert!(message.contains(word), "{message:?} lacks {word:?}");
    }
}

#[test]
fn a_missing_file_and_a_directory_are_named() {
    let directory = tempfile::tempdir().unwrap();
    for (path, kind) in [
        (directory.path().join("missing"), io::ErrorKind::NotFound),
        (directory.path().to_owned(), io::ErrorKind::IsADirectory),
    ] {
        let error = Reader::open(&path, &Options::new()).err().unwrap();
        assert_mentions(&error, &[path.to_str().unwrap()]);
        assert_eq!(io::Error::from(error).kind(), kind);
    }
}

#[test]
fn a_bad_option_lists_the_right_ones() {
    for (name, value, words) in [
        (
            "bufer_size",
            "1",
            &["bufer_size", "buffer_size", "long_lines"][..],
        ),
        ("long_lines", "wrap", &["wrap", "fail", "skip", "truncate"]),
        ("buffer_size", "0", &["buffer_size"]),
        ("buffer_size", "-1", &["buffer_size"]),
        ("buffer_size", "99999999999999999999", &["buffer_size"]),
        ("max_line_length", "many", &["max_line_length", "many"]),
        ("delimiter", "", &["delimiter"]),
        ("delimiter", &"x".repeat(1025), &["delimiter"]),
    ] {
        let error = Options::new().set(name, value).err().unwrap();
        assert!(
            matches!(error.kind(), ErrorKind::InvalidOption(_)),
            "{error}"
        );
        assert_mentions(&error, words);
    }
}

#[test]
fn the_longest_delimiter_works_across_any_cut() {
    let delimiter = "x".repeat(1024);
    let input = format!("a{delimiter}{delimiter}xb");
    for cut in [1, 2, 1024, 1025, 1026, 2049, 2050] {
        let mut lines = Vec::new();
        for mut options in [split(0, cut), split(cut, u64::MAX)] {
            options.set("delimiter", &delimiter).unwrap();
            lines.extend(rest(
                &mut Reader::from_source(Memory(&input), &options).unwrap(),
            ));
        }
        assert_eq!(
            lines,
            [(0, "a".into()), (1025, "".into()), (2049, "xb".into())],
            "{cut}"
        );
    }
}

#[test]
fn a_long_line_names_file_offset_and_limit_and_is_then_skipped() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(
        &file,
        format!("{}\n{}\nlast", "a".repeat(76), "b".repeat(500)),
    )
    .unwrap();
    let mut reader = Reader::open(file.path(), &options(&[("max_line_length", "321")])).unwrap();
    assert_eq!(reader.next_batch(10).unwrap().len(), 1);

    let error = reader.next_record().err().unwrap();
    assert_mentions(&error, &[file.path().to_str().unwrap(), "77", "321"]);
    assert_eq!(reader.position(), 77);
    assert_eq!(rest(&mut reader), [(578, "last".into())]);
}

#[test]
fn a_utf16_mark_names_the_charset_option() {
    let mut reader = Reader::new(&b"\xFF\xFEa\0\n\0"[..], &Options::new()).unwrap();
    assert_mentions(&reader.next_record().err().unwrap(), &["UTF-16", "charset"]);
}

#[test]
fn offsets_far_past_the_end_find_nothing() {
    let file = tempfile::NamedTempFile::new().unwrap();
    std::fs::write(&file, "a\nb\n").unwrap();
    for far in [
        4,
        5,
        1 << 32,
        i64::MAX as u64 - 1,
        1 << 63,
        u64::MAX - 1,
        u64::MAX,
    ] {
        for delimiter in [None, Some("\n\n"), Some("ab")] {
            let mut options = split(far, u64::MAX);
            if let Some(delimiter) = delimiter {
                options.set("delimiter", delimiter).unwrap();
            }
            assert_eq!(rest(&mut Reader::open(file.path(), &options).unwrap()), []);
            assert_eq!(
                rest(&mut Reader::new(&b"a\nb\n"[..], &options).unwrap()),
                []
            );
        }
        let mut reader = Reader::open(file.path(), &Options::new()).unwrap();
        reader.seek(far).unwrap();
        assert_eq!(rest(&mut reader), []);
        assert_eq!(reader.read_bytes(&mut [0; 8]).unwrap(), 0);
        assert_eq!(reader.position(), far);
    }
}

#[test]
fn a_delimiter_of_bytes_comes_before_a_utf16_mark() {
    for (delimiter, first) in [(&b"\xFF"[..], &b"\xFE"[..]), (b"\xFE\xFF", b"")] {
        let mut options = lrr::Options::new();
        options.set_delimiter(delimiter).unwrap();
        let mut reader = lrr::Reader::new(&b"\xFE\xFFa"[..], &options).unwrap();
        assert_eq!(reader.next_record().unwrap().unwrap().bytes, first);
        assert_eq!(crate::rest(&mut reader), [(2, "a".to_owned())]);
    }
}
