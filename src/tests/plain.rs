//! The quick reader of RON agrees with the `ron` crate on whatever it takes.

use std::cell::Cell;

use proptest::prelude::*;
use proptest::sample::{Index, select};

use super::holds_for;
use crate::files::{Layout, built_in, has_extension, ron};
use crate::model::Record;
use crate::model::field::Schema;

fn shipped() -> Vec<(String, &'static Schema)> {
    let files = built_in::bundle(&Layout::in_memory()).0.into_iter().filter(|(path, _)| has_extension(path, "ron"));
    let with_schema = |(path, bytes): (std::path::PathBuf, std::borrow::Cow<[u8]>)| {
        let text = String::from_utf8_lossy(&bytes).replace('\r', "");
        let schema = ron::parse(&path, &text, None).unwrap().0.schema();
        (text, schema)
    };
    files.map(with_schema).collect()
}

#[test]
fn it_takes_every_shipped_file() {
    for (text, schema) in shipped() {
        assert_eq!(ron::read_plain(&text, schema), Some(ron::read_any("a.ron".as_ref(), &text, schema).unwrap()));
    }
}

#[test]
fn what_it_takes_of_a_damaged_file_is_what_the_ron_crate_reads() {
    let pieces =
        "| |\n|\t|,|:|(|)|[|]|{|}|\"|\\|/|// a\n|/* a */|-|- |+|.|.5|0|00|7|e3|_|0x|u8|r|r#|é|None|Some(1)|Level|true";
    let splice = (any::<Index>(), 0..3_usize, select(Vec::from_iter(pieces.split('|'))));
    let files = shipped();
    let taken = Cell::new(0);
    holds_for(6000, (any::<Index>(), splice), |(file, (at, length, piece))| {
        let (text, schema) = file.get(&files);
        let start = text.floor_char_boundary(at.index(text.len()));
        let text = [&text[..start], piece, &text[text.floor_char_boundary(start + length)..]].concat();
        if let Some(entries) = ron::read_plain(&text, schema) {
            assert_eq!(ron::read_any("a.ron".as_ref(), &text, schema), Ok(entries), "{text}");
            taken.set(taken.get() + 1);
        }
    });
    assert!(taken.get() > 500, "only {} were taken", taken.get());
}
