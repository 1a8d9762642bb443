//! The three-way merge of values and records.

use std::collections::{BTreeMap, BTreeSet};

use itertools::Itertools;

use crate::model::field::{Entries, Kind, Schema};
use crate::model::link::{Aspect, Clash, Subject};
use crate::model::{Keep, Record, Value, counted};

/// One thing as the source last gave it, as it is here, and as the source gives it now.
#[derive(Clone, Copy)]
pub struct Three<T> {
    pub base: T,
    pub mine: T,
    pub theirs: T,
}

impl<T> Three<T> {
    pub fn map<U>(self, mut change: impl FnMut(T) -> U) -> Three<U> {
        Three { base: change(self.base), mine: change(self.mine), theirs: change(self.theirs) }
    }

    pub fn all(self) -> [T; 3] {
        [self.base, self.mine, self.theirs]
    }
}

/// Merges one level or sprite, and lists what has changed on both sides.
pub struct Merge {
    /// The id of the level or the sprite.
    made: String,
    /// The clashes of earlier syncs, each with the side that the designer has now chosen, if any.
    standing: Vec<(Clash, Option<Keep>)>,
    clashes: Vec<Clash>,
    subject: Subject,
    /// What a message calls the subject.
    noun: String,
}

impl Merge {
    pub fn new(made: &str, noun: &str, standing: Vec<(Clash, Option<Keep>)>) -> Self {
        Self { made: made.into(), standing, clashes: Vec::new(), subject: Subject::File, noun: noun.into() }
    }

    pub fn has_standing(&self) -> bool {
        !self.standing.is_empty()
    }

    pub fn turn_to(&mut self, subject: Subject, noun: String) {
        self.subject = subject;
        self.noun = noun;
    }

    /// Whether the source's version is to take the place of mine. If both have changed it is not, and a clash is noted.
    pub fn takes<T: PartialEq>(&mut self, aspect: Aspect, Three { base, mine, theirs }: Three<T>) -> bool {
        if mine == theirs {
            return false;
        }
        let is_it = |(clash, _): &&(Clash, _)| clash.subject == self.subject && clash.aspects.contains(&aspect);
        match self.standing.iter().find(is_it).map(|(_, keep)| *keep) {
            Some(Some(keep)) => return keep == Keep::Theirs,
            _ if base == mine => return true,
            None if base == theirs => return false,
            _ => {}
        }
        if self.clashes.last().is_none_or(|last| last.subject != self.subject) {
            let subject = self.subject.clone();
            self.clashes.push(Clash {
                made: self.made.clone(),
                subject,
                aspects: BTreeSet::new(),
                message: self.noun.clone(),
            });
        }
        if let Some(clash) = self.clashes.last_mut() {
            clash.aspects.insert(aspect);
        }
        false
    }

    pub fn field<T: PartialEq>(&mut self, name: &str, values: Three<T>) -> bool {
        self.takes(Aspect::Field(name.into()), values)
    }

    /// Mine, with each field that only the source has changed. Those that are `apart` are left as they are.
    pub fn record<R: Record + Clone>(&mut self, records: Three<&R>, apart: &[&str]) -> R {
        let all = records.map(Record::entries);
        let entries = Three { base: &all.base, mine: &all.mine, theirs: &all.theirs };
        let mut merged = records.mine.clone();
        merged.update(&mut self.changed_entries("", records.mine.schema(), entries, apart));
        merged
    }

    fn changed_entries(&mut self, path: &str, schema: &Schema, entries: Three<&Entries>, apart: &[&str]) -> Entries {
        let mut changed = Entries::default();
        for field in schema.fields.iter().filter(|field| !apart.contains(&field.name)) {
            let values = entries.map(|each| each.or_default(field));
            let merged = self.value(&format!("{path}{}", field.name), &field.kind, values);
            if merged != *values.mine {
                changed.push(field.name, merged);
            }
        }
        changed
    }

    /// A record merges by its fields, and a map by its keys.
    fn value(&mut self, path: &str, kind: &Kind, values: Three<&Value>) -> Value {
        match (kind.without_option(), values.all()) {
            (Kind::Record(schema), [Value::Record(base), Value::Record(mine), Value::Record(theirs)]) => {
                let changed = self.changed_entries(&format!("{path}."), schema, Three { base, mine, theirs }, &[]);
                let mut merged = Entries::default();
                for field in &schema.fields {
                    if let Some(value) = changed.get(field.name).or(mine.get(field.name)) {
                        merged.push(field.name, value.clone());
                    }
                }
                if changed.is_empty() { values.mine.clone() } else { Value::Record(merged) }
            }
            (_, [Value::Map(base), Value::Map(mine), Value::Map(theirs)]) => {
                let mut merged = BTreeMap::new();
                for key in mine.keys().merge(theirs.keys()).dedup() {
                    let each = Three { base, mine, theirs }.map(|map| map.get(key));
                    let kept = if self.field(&format!("{path}.{key}"), each) { each.theirs } else { each.mine };
                    merged.extend(kept.map(|value| (key.clone(), value.clone())));
                }
                Value::Map(merged)
            }
            _ if self.field(path, values) => values.theirs.clone(),
            _ => values.mine.clone(),
        }
    }

    pub fn into_clashes(self) -> impl Iterator<Item = Clash> {
        self.clashes.into_iter().map(|clash| Clash { message: describe(&clash.message, &clash.aspects), ..clash })
    }
}

fn describe(noun: &str, aspects: &BTreeSet<Aspect>) -> String {
    if aspects.contains(&Aspect::Presence) {
        return format!("{noun} was deleted on one side and changed on the other");
    }
    let name = |aspect: &Aspect| if let Aspect::Field(name) = aspect { Some(name.clone()) } else { None };
    let fields: Vec<_> = aspects.iter().filter_map(name).collect();
    let cells = Some(aspects.len() - fields.len()).filter(|&count| count > 0).map(|count| counted(count, "cell"));
    format!("{noun} was changed on both sides: {}", fields.into_iter().take(6).chain(cells).join(", "))
}
