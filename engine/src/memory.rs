//! Bytes on their way in and out.

use std::borrow::Cow;
use std::cell::RefCell;
use std::{ptr, slice};

use boxwright::Error;

thread_local! {
    static REPLY: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Leaves `bytes` for the host to read.
pub fn reply(bytes: impl Into<Vec<u8>>) {
    REPLY.set(bytes.into());
}

pub fn reply_numbers(numbers: &[i32]) {
    reply(Vec::from_iter(numbers.iter().flat_map(|number| number.to_le_bytes())));
}

/// A handle to what was made, or none and the reason as the reply.
pub fn handle<T>(made: Result<T, Error>) -> Option<Box<T>> {
    made.inspect_err(|error| reply(error.to_string())).ok().map(Box::new)
}

/// # Safety
///
/// `start` is null, or points to `length` bytes that stay as they are for `'a`.
pub unsafe fn bytes<'a>(start: *const u8, length: usize) -> &'a [u8] {
    // SAFETY: the caller has promised it.
    if start.is_null() { &[] } else { unsafe { slice::from_raw_parts(start, length) } }
}

/// # Safety
///
/// As for [`bytes`].
pub unsafe fn text<'a>(start: *const u8, length: usize) -> Cow<'a, str> {
    // SAFETY: the caller has promised it.
    String::from_utf8_lossy(unsafe { bytes(start, length) })
}

#[unsafe(no_mangle)]
extern "C" fn bw_reply() -> *const u8 {
    REPLY.with_borrow(Vec::as_ptr)
}

#[unsafe(no_mangle)]
extern "C" fn bw_reply_length() -> usize {
    REPLY.with_borrow(Vec::len)
}

#[unsafe(no_mangle)]
extern "C" fn bw_alloc(length: usize) -> *mut u8 {
    Box::into_raw(vec![0_u8; length].into_boxed_slice()).cast()
}

#[unsafe(no_mangle)]
unsafe extern "C" fn bw_free(start: *mut u8, length: usize) {
    if !start.is_null() {
        // SAFETY: the header asks for just what `bw_alloc` was given and gave.
        drop(unsafe { Box::from_raw(ptr::slice_from_raw_parts_mut(start, length)) });
    }
}
