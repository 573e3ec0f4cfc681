//! The parts of `lrr.h` that Rust tests call.

#![allow(unsafe_code)]

use std::ffi::{c_char, c_void};

pub const OK: i32 = 0;
pub const EOF: i32 = 1;
pub const INVALID_ARGUMENT: i32 = -2;
pub const IO: i32 = -7;
pub const LINE_TOO_LONG: i32 = -8;
pub const ENCODING: i32 = -9;
pub const NOT_SEEKABLE: i32 = -10;
pub const NO_MARK: i32 = -11;
pub const MARK_EXPIRED: i32 = -12;
pub const BREAKER_OPEN: i32 = -18;

pub type Handle = *mut c_void;

#[repr(C)]
pub struct CRecord {
    pub data: *const u8,
    pub len: usize,
    pub offset: u64,
    pub terminator_len: u32,
    pub flags: u32,
}

#[repr(C)]
pub struct Callbacks {
    pub size: usize,
    pub context: Handle,
    pub read_at: Option<unsafe extern "C" fn(Handle, u64, *mut u8, usize) -> i64>,
    pub read: Option<unsafe extern "C" fn(Handle, *mut u8, usize) -> i64>,
    pub name: *const c_char,
}

#[repr(C)]
#[derive(Default)]
pub struct Counters {
    pub size: usize,
    pub counts: [u64; 11],
    pub line_lengths: [u64; 32],
}

unsafe extern "C" {
    pub fn lrr_options_new() -> Handle;
    pub fn lrr_options_free(options: Handle);
    pub fn lrr_options_set(options: Handle, name: *const c_char, value: *const c_char) -> i32;
    pub fn lrr_options_set_split(options: Handle, start: u64, length: u64) -> i32;
    pub fn lrr_options_set_delimiter(options: Handle, bytes: *const u8, len: usize) -> i32;
    pub fn lrr_open_memory(data: *const u8, len: usize, options: Handle, out: *mut Handle) -> i32;
    pub fn lrr_open_callbacks(
        callbacks: *const Callbacks,
        options: Handle,
        out: *mut Handle,
    ) -> i32;
    pub fn lrr_next(reader: Handle, out: *mut CRecord) -> i32;
    pub fn lrr_next_batch(
        reader: Handle,
        out: *mut CRecord,
        capacity: usize,
        count: *mut usize,
    ) -> i32;
    pub fn lrr_read(reader: Handle, buffer: *mut u8, capacity: usize, count: *mut usize) -> i32;
    pub fn lrr_tell(reader: Handle, offset: *mut u64) -> i32;
    pub fn lrr_seek(reader: Handle, offset: u64) -> i32;
    pub fn lrr_mark(reader: Handle, read_limit: usize) -> i32;
    pub fn lrr_reset(reader: Handle) -> i32;
    pub fn lrr_stats(reader: Handle, out: *mut Counters) -> i32;
    pub fn lrr_close(reader: Handle);
    pub safe fn lrr_last_error() -> *const c_char;
    pub safe fn lrr_last_error_code() -> i64;
}

pub fn last_error() -> String {
    // SAFETY: a C string that lives until this thread fails again.
    let message = unsafe { std::ffi::CStr::from_ptr(lrr_last_error()) };
    message.to_str().unwrap().to_owned()
}
