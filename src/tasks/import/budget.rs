//! How much one import has made. A few lines of a map can ask for any number of steps, or of copies of one route.

use crate::formats::bytes_of_props;
use crate::geometry::Point;
use crate::model::{Thing, limits};

/// Before neighbouring cells are merged.
const MOST_SLABS: usize = 4_000_000;

#[derive(Clone, Debug, Default)]
pub struct Budget {
    slabs: usize,
    bytes: u64,
}

impl Budget {
    pub fn count_slabs(&mut self, count: usize) -> Result<(), String> {
        self.slabs += count;
        if self.slabs > MOST_SLABS {
            return Err(format!("its shapes are cut into more than {MOST_SLABS} pieces, which is the limit"));
        }
        Ok(())
    }

    pub fn count_thing(&mut self, thing: &Thing) -> Result<(), String> {
        let points = thing.path().map_or(0, |path| path.points().len());
        self.bytes += (bytes_of_props(thing.props()) + points * size_of::<Point>()) as u64;
        if self.bytes > limits::FILE_BYTES {
            let most = limits::FILE_BYTES >> 20;
            return Err(format!("the properties and paths of its things come to more than {most} MiB, the limit"));
        }
        Ok(())
    }
}
