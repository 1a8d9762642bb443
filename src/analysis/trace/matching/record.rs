//! A sprite remembers how closely its movement matches the designer's game, for as long as that movement stays.

use super::settings::Setting;
use crate::model::{Movement, Named, Sprite};

/// It is one of the sprite's props, so that the sprite may stay in format 1.
const PROP: &str = "boxwright:matched";

pub fn set_matched(sprite: &mut Sprite, movement: Movement, worst: f64) {
    sprite.movement = movement;
    sprite.props.insert(PROP.into(), format!("{worst} px, {}", checksum(&movement)));
}

/// The worst miss of its last match, in pixels, unless a setting has changed since.
pub fn matched_within(sprite: &Sprite) -> Option<f64> {
    let (worst, matched) = sprite.props.get(PROP)?.split_once(" px, ")?;
    worst.parse().ok().filter(|_| matched == checksum(&sprite.movement))
}

fn checksum(movement: &Movement) -> String {
    let mut sum = crc32fast::Hasher::new();
    for setting in Setting::ALL.iter().filter(|setting| setting.axis().is_some()) {
        sum.update(&setting.get(movement).unwrap_or(-1.0).to_le_bytes());
    }
    format!("{:08x}", sum.finalize())
}
