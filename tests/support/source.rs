//! A source that reads short, fails on cue and keeps a log.

use std::cell::{Cell, RefCell};
use std::io;
use std::ops::Range;
use std::rc::Rc;

/// The kind of every injected failure.
pub const INJECTED: io::ErrorKind = io::ErrorKind::TimedOut;

#[derive(Clone, Debug, Default)]
pub struct Behaviour {
    pub seekable: bool,
    /// The most that each read returns, in rotation. Empty for full reads.
    pub read_sizes: Vec<usize>,
    /// Which calls fail, counting from 0.
    pub failing_calls: Vec<usize>,
    /// The input, if the reader may frame it where it is.
    pub contents: Option<&'static [u8]>,
}

/// The bytes that each successful read delivered.
pub type ReadLog = Rc<RefCell<Vec<Range<u64>>>>;

pub struct ScriptedSource<'a> {
    input: &'a [u8],
    behaviour: Behaviour,
    calls: usize,
    cursor: u64,
    pub log: ReadLog,
    /// How much of the input has been written so far.
    pub written: Rc<Cell<usize>>,
}

impl<'a> ScriptedSource<'a> {
    pub fn new(input: &'a [u8], behaviour: Behaviour) -> Self {
        Self {
            input,
            behaviour,
            calls: 0,
            cursor: 0,
            log: ReadLog::default(),
            written: Rc::new(Cell::new(input.len())),
        }
    }

    /// The number of this call, unless it is one that fails.
    fn count_call(&mut self) -> io::Result<usize> {
        let call = self.calls;
        self.calls += 1;
        if self.behaviour.failing_calls.contains(&call) {
            return Err(INJECTED.into());
        }
        Ok(call)
    }
}

impl lrr::Source for ScriptedSource<'_> {
    fn read_at(&mut self, offset: u64, buffer: &mut [u8]) -> io::Result<usize> {
        assert!(
            !buffer.is_empty(),
            "an empty read looks like the end of input"
        );
        let call = self.count_call()?;
        let Behaviour {
            seekable,
            read_sizes,
            ..
        } = &self.behaviour;
        let start = if *seekable { offset } else { self.cursor };
        let rest = self
            .input
            .get(start as usize..self.written.get())
            .unwrap_or_default();
        let most = call
            .checked_rem(read_sizes.len())
            .map_or(usize::MAX, |turn| read_sizes[turn]);
        let count = buffer.len().min(rest.len()).min(most);
        buffer[..count].copy_from_slice(&rest[..count]);
        self.cursor = start + count as u64;
        self.log.borrow_mut().push(start..self.cursor);
        Ok(count)
    }

    fn seek(&mut self, _offset: u64) -> io::Result<()> {
        self.count_call().map(drop)
    }

    fn contents(&self) -> Option<&'static [u8]> {
        self.behaviour.contents
    }

    fn is_seekable(&self) -> bool {
        self.behaviour.seekable
    }
}
