//! A sprite's file.

use serde::de::{IgnoredAny, VariantAccess};
use serde::{Deserialize, Serialize, Serializer};

use super::values::{
    AirJumps, Coordinate, Duration, Entries, Frame, Length, Pace, Share, Speed, Ticks, Variant, Version, Word, entries,
};
use super::writer::{Ron, Writer, joined};
use super::{Invalid, Outline};
use crate::geometry::{Rect, Size};
use crate::model::{Animation, BoxKind, Decimal, Hitbox, Movement, MovementField, Named, Role, Sprite, Weapon, limits};

#[derive(Serialize, Deserialize)]
#[serde(rename = "Sprite", deny_unknown_fields)]
pub struct SpriteFile {
    version: Version,
    role: Option<Word<Role>>,
    image: Option<String>,
    size: (Length, Length),
    boxes: Option<Vec<BoxRow>>,
    movement: Option<MovementRow>,
    animations: Option<Entries<AnimationRow>>,
    shot: Option<ShotRow>,
    armored: Option<bool>,
    shield: Option<Ticks>,
    props: Option<Entries<String>>,
    /// Exported JSON lists each frame's boxes here. They follow from the rest, so there is nothing to keep.
    #[serde(skip_serializing)]
    frames: Option<Vec<IgnoredAny>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Box", deny_unknown_fields)]
struct BoxRow {
    kind: Word<BoxKind>,
    x: Coordinate,
    y: Coordinate,
    w: Length,
    h: Length,
    frames: Option<Vec<Frame>>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Movement", deny_unknown_fields)]
struct MovementRow {
    run: Option<Speed>,
    accel: Option<Speed>,
    gravity: Option<Speed>,
    jump: Option<Speed>,
    max_fall: Option<Speed>,
    coyote: Option<Ticks>,
    buffer: Option<Ticks>,
    jump_cut: Option<Share>,
    air_jumps: Option<AirJumps>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Animation", deny_unknown_fields)]
struct AnimationRow {
    frames: Vec<Frame>,
    ticks: Option<Duration>,
}

#[derive(Serialize, Deserialize)]
#[serde(rename = "Shot", deny_unknown_fields)]
struct ShotRow {
    sprite: String,
    speed: Option<Pace>,
    cooldown: Option<Ticks>,
}

impl Variant for BoxKind {
    fn choices() -> String {
        format!("{}, Custom(\"name\")", joined(Self::BUILT_IN))
    }

    fn read<'de, A: VariantAccess<'de>>(word: &str, rest: A) -> Option<Result<Self, A::Error>> {
        if word.eq_ignore_ascii_case("custom") {
            return Some(rest.newtype_variant().map(|name: String| Self::Custom(name.as_str().into())));
        }
        Self::named(word).map(|kind| rest.unit_variant().map(|()| kind))
    }

    fn write<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Custom(name) => serializer.serialize_newtype_variant("BoxKind", 6, "Custom", &**name),
            kind => serializer.serialize_str(kind.name()),
        }
    }
}

impl MovementRow {
    fn into_movement(self) -> Movement {
        let speed = |given: Option<Speed>, default| given.map_or(default, |speed| Decimal::new(speed.0));
        let default = Movement::default();
        Movement {
            run: speed(self.run, default.run),
            accel: speed(self.accel, default.accel),
            gravity: speed(self.gravity, default.gravity),
            jump: speed(self.jump, default.jump),
            max_fall: speed(self.max_fall, default.max_fall),
            coyote: self.coyote.map_or(default.coyote, |ticks| ticks.0),
            buffer: self.buffer.map_or(default.buffer, |ticks| ticks.0),
            jump_cut: self.jump_cut.map_or(default.jump_cut, |share| Decimal::new(share.0)),
            air_jumps: self.air_jumps.map_or(default.air_jumps, |jumps| jumps.0),
        }
    }

    fn filled(movement: &Movement) -> Self {
        let speed = |speed: Decimal| Some(Speed(speed.get()));
        Self {
            run: speed(movement.run),
            accel: speed(movement.accel),
            gravity: speed(movement.gravity),
            jump: speed(movement.jump),
            max_fall: speed(movement.max_fall),
            coyote: Some(Ticks(movement.coyote)),
            buffer: Some(Ticks(movement.buffer)),
            jump_cut: Some(Share(movement.jump_cut.get())),
            air_jumps: Some(AirJumps(movement.air_jumps)),
        }
    }
}

impl SpriteFile {
    pub fn into_sprite(self, outline: &mut Outline) -> Result<Sprite, Invalid> {
        if let Some(line) = outline.line("frames").filter(|_| self.frames.is_some()) {
            let message = "unknown field `frames`; a sprite's frames come from its image and its size".into();
            return Err(Invalid { line: Some(line), message });
        }
        let mut sprite = Sprite::new(Size::new(self.size.0.0, self.size.1.0));
        for (position, row) in self.boxes.into_iter().flatten().enumerate() {
            let invalid = |message| Invalid { line: outline.item_line("boxes", position), message };
            sprite.boxes.push(hitbox(row, &sprite).map_err(invalid)?);
        }
        for (position, comments) in outline.take_items("boxes") {
            if let Some(hitbox) = sprite.boxes.get_mut(position) {
                hitbox.comments = comments;
            }
        }
        for (name, row) in entries(self.animations) {
            if row.frames.is_empty() {
                let message = format!("the animation {name:?} has no frames");
                return Err(Invalid { line: outline.key_line("animations", &name), message });
            }
            let (frames, ticks) = (row.frames.iter().map(|frame| frame.0).collect(), row.ticks.map(|ticks| ticks.0));
            sprite.animations.insert(name, Animation { frames, ticks: ticks.unwrap_or(Animation::DEFAULT_TICKS) });
        }
        sprite.shot = self.shot.map(|row| {
            let default = Weapon::new(row.sprite.as_str().into());
            let speed = row.speed.map_or(default.speed, |speed| Decimal::new(speed.0));
            Weapon { speed, cooldown: row.cooldown.map_or(default.cooldown, |ticks| ticks.0), ..default }
        });
        sprite.role = self.role.map(|role| role.0);
        sprite.image = self.image;
        sprite.movement = self.movement.map(MovementRow::into_movement).unwrap_or_default();
        sprite.armored = self.armored.unwrap_or(false);
        sprite.shield = self.shield.map_or(0, |ticks| ticks.0);
        sprite.props = entries(self.props);
        sprite.comments = outline.take_rest(&["boxes", "movement", "animations"]);
        Ok(sprite)
    }

    /// Every field of `sprite`, with the defaults filled in.
    pub fn filled(sprite: &Sprite) -> Self {
        let frames = |frames: &[u32]| frames.iter().copied().map(Frame).collect();
        let row = |hitbox: &Hitbox| BoxRow {
            kind: Word(hitbox.kind.clone()),
            x: Coordinate(hitbox.rect.x),
            y: Coordinate(hitbox.rect.y),
            w: Length(hitbox.rect.w),
            h: Length(hitbox.rect.h),
            frames: Some(frames(&hitbox.frames)),
        };
        let animation =
            |each: &Animation| AnimationRow { frames: frames(&each.frames), ticks: Some(Duration(each.ticks)) };
        let shot = |weapon: &Weapon| ShotRow {
            sprite: weapon.sprite.to_string(),
            speed: Some(Pace(weapon.speed.get())),
            cooldown: Some(Ticks(weapon.cooldown)),
        };
        Self {
            version: Version,
            role: sprite.role.map(Word),
            image: sprite.image.clone(),
            size: (Length(sprite.size.w), Length(sprite.size.h)),
            boxes: Some(sprite.boxes.iter().map(row).collect()),
            movement: Some(MovementRow::filled(&sprite.movement)),
            animations: Some(Entries(sprite.animations.iter().map(|(name, a)| (name.clone(), animation(a))).collect())),
            shot: sprite.shot.as_ref().map(shot),
            armored: Some(sprite.armored),
            shield: Some(Ticks(sprite.shield)),
            props: Some(Entries(sprite.props.clone())),
            frames: None,
        }
    }
}

/// The next box of `sprite`.
fn hitbox(row: BoxRow, sprite: &Sprite) -> Result<Hitbox, String> {
    let mut hitbox = Hitbox::new(row.kind.0, Rect::new(row.x.0, row.y.0, row.w.0, row.h.0));
    hitbox.frames = row.frames.into_iter().flatten().map(|frame| frame.0).collect();
    hitbox.frames.sort_unstable();
    hitbox.frames.dedup();
    let kind = &hitbox.kind;
    match () {
        () if sprite.boxes.len() == limits::BOXES => Err(format!("a sprite can have {} boxes", limits::BOXES)),
        () if !kind.is_terrain() => Ok(hitbox),
        () if sprite.has(kind) => Err(format!("a second {kind} box: a sprite has at most one")),
        () if hitbox.frames.is_empty() => Ok(hitbox),
        () => Err(format!("a {kind} box is the same in every frame, so it cannot have `frames`")),
    }
}

pub fn write(sprite: &Sprite) -> String {
    let mut writer = Writer::new("Sprite", &sprite.comments);
    writer.optional("role", sprite.role.map(Role::name));
    writer.optional("image", sprite.image.as_deref().map(Ron));
    writer.field("size", Ron(sprite.size));
    writer.block("boxes", ['[', ']'], |writer| {
        for hitbox in &sprite.boxes {
            let kind = match &hitbox.kind {
                BoxKind::Custom(name) => format!("Custom({})", Ron(&**name)),
                kind => kind.to_string(),
            };
            let frames = if hitbox.frames.is_empty() {
                String::new()
            } else {
                format!(", frames: [{}]", joined(&hitbox.frames))
            };
            writer.line(&hitbox.comments, format_args!("(kind: {kind}, {}{frames}),", Ron(hitbox.rect)));
        }
    });
    writer.block("movement", ['(', ')'], |writer| {
        for &field in MovementField::ALL {
            let (value, comments) = (field.get(&sprite.movement), writer.member_comments("movement", field.name()));
            if value != field.get(&Movement::default()) || !comments.is_empty() {
                let value = if field.is_whole() { value.to_string() } else { Ron(Decimal::new(value)).to_string() };
                writer.line(comments, format_args!("{}: {value},", field.name()));
            }
        }
    });
    writer.block("animations", ['{', '}'], |writer| {
        for (name, Animation { frames, ticks }) in &sprite.animations {
            let code = format!("{}: (frames: [{}], ticks: {ticks}),", Ron(name.as_str()), joined(frames));
            writer.line(writer.member_comments("animations", name), code);
        }
    });
    let shot = |Weapon { sprite, speed, cooldown }: &Weapon| {
        format!("(sprite: {}, speed: {}, cooldown: {cooldown})", Ron(&**sprite), Ron(*speed))
    };
    writer.optional("shot", sprite.shot.as_ref().map(shot));
    writer.field_unless(!sprite.armored, "armored", sprite.armored);
    writer.field_unless(sprite.shield == 0, "shield", sprite.shield);
    writer.field_unless(sprite.props.is_empty(), "props", Ron(&sprite.props));
    writer.finish()
}
