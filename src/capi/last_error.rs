//! The details of each thread's last failure.
//!
//! They have a fixed size, so that they need no destructor. Before glibc 2.18, and wherever else a
//! destructor does not pin its library, a thread that ended after `dlclose` would crash in it.

use std::cell::Cell;
use std::ffi::c_char;

/// Room for a path of `PATH_MAX` bytes, the cause and a NUL.
const CAPACITY: usize = 4096 + 512;
const GAP: &str = "[...]";

thread_local! {
    static MESSAGE: Cell<[u8; CAPACITY]> = const { Cell::new([0; CAPACITY]) };
    static CODE: Cell<i64> = const { Cell::new(0) };
}

pub(super) fn store(message: &str, code: i64) {
    let mut message = message.replace('\0', "\\0");
    if message.len() >= CAPACITY {
        // The file comes first and the cause last, so the middle goes.
        let half = (CAPACITY - 1 - GAP.len()) / 2;
        let middle =
            message.floor_char_boundary(half)..message.ceil_char_boundary(message.len() - half);
        message.replace_range(middle, GAP);
    }
    MESSAGE.with(|stored| {
        for (cell, byte) in stored
            .as_array_of_cells()
            .iter()
            .zip(message.bytes().chain([0]))
        {
            cell.set(byte);
        }
    });
    CODE.set(code);
}

/// Describes this thread's last failure in UTF-8: the cause and, where they apply, the file and
/// the offset. Never NULL; empty before any failure. Valid until this thread fails again or exits.
/// A message of over 4.5 KiB loses its middle.
#[unsafe(no_mangle)]
pub extern "C" fn lrr_last_error() -> *const c_char {
    MESSAGE.with(Cell::as_ptr).cast()
}

/// The source's own code for this thread's last failure: the system's `errno` (positive), the
/// value that a callback returned (negative), or 0 if the failure came from neither.
#[unsafe(no_mangle)]
pub extern "C" fn lrr_last_error_code() -> i64 {
    CODE.get()
}
