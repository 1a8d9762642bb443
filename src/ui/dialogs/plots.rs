//! What the dialogs' plots share.

use egui_plot::{GridInput, GridMark};

/// Marks an axis at just these values. A plot fades a mark whose step is short, so each is given the longest.
pub fn marks_at(values: Vec<f64>) -> impl Fn(GridInput) -> Vec<GridMark> {
    move |grid| values.iter().map(|&value| GridMark { value, step_size: grid.bounds.1 - grid.bounds.0 }).collect()
}
