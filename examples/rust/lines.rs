//! Prints each line of a file with its offset.

fn main() -> lrr::Result<()> {
    let path = std::env::args_os().nth(1).unwrap_or("/dev/stdin".into());
    let mut reader = lrr::Reader::open(path, &lrr::Options::new())?;
    while let Some(line) = reader.next_record()? {
        println!("{}: {}", line.offset, String::from_utf8_lossy(line.bytes));
    }
    Ok(())
}
