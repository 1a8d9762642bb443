//! The window, driven as a user would drive it, with no display.

mod debugging;
mod driver;
mod editing;
mod engines;
mod extremes;
mod gamepads;
mod keeping;
mod links;
mod mechanics;
mod monkey;
mod playtests;
mod reader;
mod recovery;
mod sharing;
mod sprites;
mod tiles;
mod tilesets;
mod tools;
mod tutorial;
mod verdicts;
mod world;
