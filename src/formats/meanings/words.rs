//! The words that games use for their parts.

use std::collections::BTreeMap;
use std::sync::LazyLock;

use crate::model::Meaning;

/// What a word says. Of several in one name, the first here counts: "bg_walls" is no wall, and "enemy spawn" no start.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sense {
    Art,
    /// Something for the game's own code, such as a camera's bounds.
    Marker,
    Hazard,
    Creature,
    Route,
    OneWay,
    Ladder,
    Spring,
    Checkpoint,
    Water,
    /// Says outright that it collides.
    Collision,
    /// Is what usually does.
    Ground,
    Goal,
    Door,
    Key,
    Pickup,
    Player,
    Spawn,
    /// Is art, unless it is one of the above too: a cloud may be a platform.
    Prop,
    /// Is art, or the terrain: games use the word for both.
    Front,
}

const WORDS: [(Sense, &str); 20] = [
    (Sense::Art, "bg background backdrop back parallax sky deco decor decoration decorative decal detail scenery"),
    (Sense::Marker, "camera text label shadow shading air empty void navigation nocollision nonsolid"),
    (
        Sense::Hazard,
        "hazard spike spiky lava magma saw sawblade acid poison fire flame laser thorn mine bomb trap pit death dead \
         deadly lethal kill killing killer killzone deathzone deadzone hurt harm harmful damage damaging danger \
         dangerous donttouch",
    ),
    (
        Sense::Creature,
        "virus enemy enemies foe mob monster baddie creature boss slime bat bee fly spider snake snail worm rat \
         ghost zombie skeleton goblin orc goomba koopa crab frog eagle opossum pig wolf scorpion turret crawler \
         turtle beetle",
    ),
    (Sense::Route, "route patrol path waypoint"),
    (Sense::OneWay, "oneway solidtop semisolid jumpthrough jumpthru dropthrough passthrough fallthrough ledge"),
    (Sense::Ladder, "ladder climb climbable"),
    (Sense::Spring, "spring springboard trampoline bounce bouncy bouncer bouncepad jumppad launchpad"),
    (Sense::Checkpoint, "checkpoint savepoint respawn"),
    (Sense::Water, "water swim"),
    (
        Sense::Collision,
        "solid collision colision collide collider colliding collidable collideable blocked blocking impassable \
         obstacle physics",
    ),
    (
        Sense::Ground,
        "platform ground floor surface wall ceiling terrain land dirt stone brick block crate pipe bridge slope border \
         barrier lift elevator",
    ),
    (Sense::Goal, "goal exit finish end win victory flag flagpole portal next nextlevel destination"),
    (Sense::Door, "door gate lock"),
    (Sense::Key, "key"),
    (
        Sense::Pickup,
        "pickup coin item gem diamond crystal jewel star fruit apple banana cherry cherries heart powerup potion \
         collectible collectable chest present treasure",
    ),
    (Sense::Player, "player hero playerstart"),
    (Sense::Spawn, "spawn start starting begin entrance"),
    (Sense::Prop, "cloud tree bush plant flower sign torch lamp light prop npc trigger button switch lever"),
    (Sense::Front, "fg foreground front overlay"),
];

const STEERING: [&str; 7] = ["wall", "bound", "border", "barrier", "limit", "turn", "jump"];

/// A "hitbox" is often the attack and often not, so it is left as a custom box.
const SLICE_WORDS: [(Meaning, &str); 7] = [
    (Meaning::Death, "hurt hurtbox death deathbox"),
    (Meaning::Attack, "attack attackbox strike sword weapon"),
    (Meaning::Feet, "feet foot"),
    (Meaning::Head, "head"),
    (Meaning::Left, "left"),
    (Meaning::Right, "right"),
    (Meaning::Bonus, "bonus graze"),
];

const CHARACTERS: [(Meaning, &str); 9] = [
    (Meaning::Solid, "#X█"),
    (Meaning::OneWay, "=-_"),
    (Meaning::Hazard, "^"),
    (Meaning::Virus, "!*"),
    (Meaning::Pickup, "oO$"),
    (Meaning::Start, "P@S"),
    (Meaning::Goal, "GE"),
    (Meaning::Ladder, "H"),
    (Meaning::Water, "~"),
];

impl Sense {
    pub fn meaning(self) -> Meaning {
        match self {
            Self::Art | Self::Marker | Self::Prop | Self::Front => Meaning::Scenery,
            Self::Hazard => Meaning::Hazard,
            Self::Creature => Meaning::Virus,
            Self::Route => Meaning::Route,
            Self::OneWay => Meaning::OneWay,
            Self::Ladder => Meaning::Ladder,
            Self::Spring => Meaning::Spring,
            Self::Checkpoint => Meaning::Checkpoint,
            Self::Water => Meaning::Water,
            Self::Collision | Self::Ground => Meaning::Solid,
            Self::Goal => Meaning::Goal,
            Self::Door => Meaning::Door,
            Self::Key => Meaning::Key,
            Self::Pickup => Meaning::Pickup,
            Self::Player | Self::Spawn => Meaning::Start,
        }
    }

    pub fn of(name: &str) -> Option<Self> {
        static KNOWN: LazyLock<BTreeMap<&str, Sense>> = LazyLock::new(|| {
            WORDS.iter().flat_map(|&(sense, list)| list.split(' ').map(move |word| (word, sense))).collect()
        });
        let words = words(name);
        let senses: Vec<_> = words.iter().filter_map(|word| forms(word).find_map(|form| KNOWN.get(form))).collect();
        // What only steers enemies, such as an "enemy wall" or an "enemy path", is no enemy.
        let steers = |word: &String| forms(word).any(|form| STEERING.contains(&form));
        match senses.iter().copied().copied().min()? {
            Self::Creature if senses.contains(&&Self::Route) => Some(Self::Route),
            Self::Creature if senses.contains(&&Self::Collision) || words.iter().any(steers) => Some(Self::Marker),
            sense => Some(sense),
        }
    }
}

/// Whether a name is one word and no more, so that it cannot be about something else, as `deathSound` is.
pub fn is_one_word(name: &str) -> bool {
    words(name).len() == 1
}

/// Beside what is said to collide, a plain "platform" is the kind that can be jumped through.
pub fn is_platform(name: &str) -> bool {
    forms(&name.to_lowercase()).any(|form| form == "platform")
}

pub fn of_slice(name: &str) -> Option<Meaning> {
    let words = words(name);
    let has = |known: &str| words.iter().any(|word| forms(word).any(|form| form == known));
    SLICE_WORDS.into_iter().find(|(_, list)| list.split(' ').any(has)).map(|(meaning, _)| meaning)
}

pub fn of_character(character: &str) -> Option<Meaning> {
    CHARACTERS.into_iter().find(|(_, set)| set.contains(character)).map(|(meaning, _)| meaning)
}

/// A word as it is, and as it would be if it were a plural.
fn forms(word: &str) -> impl Iterator<Item = &str> {
    ["", "s", "es"].into_iter().filter_map(|ending| word.strip_suffix(ending))
}

/// The words of a name in lower case, split at `camelCase` too, and each pair of neighbours run together.
fn words(name: &str) -> Vec<String> {
    let mut spaced = String::new();
    let mut after_lower = false;
    for c in name.chars().filter(|c| !matches!(c, '\'' | '’')).take(200) {
        if after_lower && c.is_uppercase() {
            spaced.push(' ');
        }
        spaced.extend(if c.is_alphabetic() { c } else { ' ' }.to_lowercase());
        after_lower = c.is_lowercase();
    }
    let single: Vec<_> = spaced.split_whitespace().collect();
    single.windows(2).map(<[&str]>::concat).chain(single.iter().map(ToString::to_string)).collect()
}
