//! Tests of what users touch with no window: the library and the command line.
//!
//! They are one program, since linking is what takes the time.

mod abilities;
mod check;
mod combat;
mod docs;
mod engines;
mod exports;
mod files;
mod frozen;
mod guessing;
mod imports;
mod ldtk_in;
mod library;
mod limits;
mod links;
mod maps;
mod matching;
mod meeting;
mod moving;
mod pictures;
mod rectangles;
mod report;
mod rules;
mod sandbox;
mod sharing;
mod sheets_in;
mod solver;
mod sprites;
mod structure;
mod terrain;
mod tiled_exports;
mod tiled_in;
mod tiles;
mod traces;
mod verdicts;
mod world;
mod zones;
