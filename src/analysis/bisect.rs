//! The least amount that is enough, found by halving.

/// The least number from 1 to `most` that passes a test which, once passed, stays passed.
pub fn least_that(passes: impl Fn(i32) -> bool, most: i32) -> Option<i32> {
    (most > 0 && passes(most)).then(|| least_between(passes, 0, most))
}

/// The same above a number that is known to fail, and up to one that is known to pass.
pub fn least_between(mut passes: impl FnMut(i32) -> bool, mut failing: i32, mut passing: i32) -> i32 {
    while passing - failing > 1 {
        let middle = failing.midpoint(passing);
        if passes(middle) {
            passing = middle;
        } else {
            failing = middle;
        }
    }
    passing
}
