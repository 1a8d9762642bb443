//! A change to one field of any record, as a form asks for it.

use super::{FieldPath, Record, Value};

#[derive(Clone, Debug, PartialEq)]
pub struct FieldEdit {
    path: FieldPath,
    /// With a key, only that entry of a map is set, and [`Value::None`] removes it.
    key: Option<String>,
    value: Value,
}

impl FieldEdit {
    pub fn set(path: FieldPath, value: Value) -> Self {
        Self { path, key: None, value }
    }

    pub fn entry(path: FieldPath, key: String, value: Value) -> Self {
        Self { path, key: Some(key), value }
    }

    pub fn value(&self) -> &Value {
        &self.value
    }

    /// The same change, made to the record that has this one as `field`.
    pub fn within(self, field: &'static str) -> Self {
        Self { path: FieldPath::to(field).join(&self.path), ..self }
    }

    /// A record that lacks the field stays as it is.
    pub fn apply(&self, record: &mut impl Record) {
        let Some(key) = &self.key else { return record.set_field(&self.path, self.value.clone()) };
        let Some(Value::Map(mut map)) = record.field(&self.path) else { return };
        match self.value.clone() {
            Value::None => map.remove(key),
            value => map.insert(key.clone(), value),
        };
        record.set_field(&self.path, Value::Map(map));
    }

    /// "Set movement max fall".
    pub fn describe(&self) -> String {
        let field = self.path.to_string().replace(['.', '_'], " ");
        self.key.as_ref().map_or(format!("Set {field}"), |key| format!("Set {key} in {field}"))
    }
}
