//! Whether two rectangles that stand still collide, and on which side.

use strum::{IntoStaticStr, VariantArray};

use super::{Axis, Rect, Side};

/// Whether rectangles that only touch collide.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, VariantArray, IntoStaticStr)]
#[strum(crate = "crate::variants")]
#[non_exhaustive]
pub enum Edges {
    /// Touching is enough.
    #[default]
    Inclusive,
    /// They must overlap.
    Strict,
}

impl Edges {
    pub(crate) fn meet(self, a: Rect, b: Rect) -> bool {
        match self {
            Self::Inclusive => a.touches(b),
            Self::Strict => a.overlaps(b),
        }
    }
}

/// The numbers behind the centre test. Centres are doubled, since halving an odd size would lose half a pixel.
#[derive(Clone, Copy, Debug)]
pub struct CentreTest {
    pub dx: i128,
    pub dy: i128,
    /// The two widths together.
    pub w: i128,
    /// The two heights together.
    pub h: i128,
}

pub fn centre_test(mover: Rect, obstacle: Rect) -> CentreTest {
    let doubled = |rect: Rect, axis| 2 * i128::from(rect.start(axis)) + i128::from(rect.size().on(axis));
    CentreTest {
        dx: doubled(mover, Axis::X) - doubled(obstacle, Axis::X),
        dy: doubled(mover, Axis::Y) - doubled(obstacle, Axis::Y),
        w: i128::from(mover.w) + i128::from(obstacle.w),
        h: i128::from(mover.h) + i128::from(obstacle.h),
    }
}

impl CentreTest {
    pub fn p(self) -> i128 {
        self.w * self.dy
    }

    pub fn q(self) -> i128 {
        self.h * self.dx
    }

    /// Which of the four wedges round the obstacle holds the mover's centre.
    pub fn wedge(self) -> Side {
        match (self.p() > self.q(), self.p() > -self.q()) {
            (true, true) => Side::Bottom,
            (true, false) => Side::Left,
            (false, true) => Side::Right,
            (false, false) => Side::Top,
        }
    }
}

impl Rect {
    /// The centre test: the side of `obstacle` that this rectangle is on, judged by their centres, if the two touch.
    ///
    /// It goes wrong once rectangles are deep in each other, so the game tests the whole of a move.
    pub fn side_of(self, obstacle: Self) -> Option<Side> {
        self.touches(obstacle).then(|| centre_test(self, obstacle).wedge())
    }
}
