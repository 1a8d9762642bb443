//! Controls for the fields of any record, made from its schema. Several records share one form.

use eframe::egui::{self, Slider, SliderClamping, Ui};
use egui_phosphor::regular as icons;

use super::widgets::{check, icon_button, named, note, options, pick, quantity, remember, row, text_field};
use crate::editor::Documents;
use crate::model::field::{Choice, Entries, Field, Kind, Quantity, Schema};
use crate::model::{Color, FieldEdit, FieldPath, Record, Role, Value};
use crate::picture::palette;

/// With more choices than this, they drop down.
const MOST_SIDE_BY_SIDE: usize = 4;
/// About the room that a number takes, with its name inside it.
const INLINE_WIDTH: f32 = 84.0;

#[derive(Clone, Default)]
pub struct Form(Vec<FormRow>);

#[derive(Clone)]
struct FormRow {
    field: &'static Field,
    /// `None` if the records differ. A record is only whether it is there, and a map is what all have alike.
    value: Option<Value>,
    /// The fields of a record.
    inner: Form,
}

/// The sprites that a field can name, with those of one role first.
#[derive(Clone, Copy)]
pub struct SpriteChoice<'a> {
    pub documents: &'a Documents,
    pub role: Role,
}

impl Form {
    pub fn of(record: &impl Record) -> Self {
        let mut form = Self::default();
        form.add(record);
        form
    }

    pub fn add(&mut self, record: &impl Record) {
        self.add_entries(record.schema(), &record.entries());
    }

    fn add_entries(&mut self, schema: &'static Schema, entries: &Entries) {
        for field in schema.fields.iter().filter(|field| !field.is_block) {
            let own = entries.or_default(field);
            let value = if let Value::Record(_) = own { &Value::Flag(true) } else { own };
            let at = self.0.iter().position(|row| row.field.name == field.name).unwrap_or(self.0.len());
            if at == self.0.len() {
                self.0.push(FormRow { field, value: Some(value.clone()), inner: Self::default() });
            }
            let row = &mut self.0[at];
            match (&mut row.value, value) {
                (Some(Value::Map(shared)), Value::Map(own)) => shared.retain(|key, value| own.get(key) == Some(value)),
                (Some(shared), own) if shared != own => row.value = None,
                _ => {}
            }
            if let (Kind::Record(schema), Value::Record(entries)) = (field.kind.without_option(), own) {
                row.inner.add_entries(schema, entries);
            }
        }
    }

    /// For a field that may hold a record: whether all do, and the form of those that do.
    pub fn record(&self, name: &str) -> Option<(Option<bool>, &Self)> {
        let row = self.0.iter().find(|row| row.field.name == name)?;
        Some((row.value.as_ref().map(|value| *value != Value::None), &row.inner))
    }

    /// Shows the fields that are `wanted`, a line each.
    pub fn show(&self, ui: &mut Ui, sprites: SpriteChoice, wanted: impl Fn(&Field) -> bool) -> Option<FieldEdit> {
        let mut edit = None;
        for line in self.0.iter().filter(|line| wanted(line.field)) {
            let label = line.field.label();
            let changed = match &line.value {
                Some(Value::Map(entries)) => map(ui, line.field, entries),
                _ => row(ui, &label, |ui| ui.horizontal_wrapped(|ui| line.control(ui, &label, "", sprites)).inner),
            };
            edit = edit.or(changed);
        }
        edit
    }

    /// Shows the fields that are `wanted` side by side, with their names inside them. `of` says whose they are.
    pub fn show_inline(
        &self,
        ui: &mut Ui,
        of: &str,
        sprites: SpriteChoice,
        wanted: impl Fn(&Field) -> bool,
    ) -> Option<FieldEdit> {
        let mut edit = None;
        for line in self.0.iter().filter(|line| wanted(line.field) && !matches!(line.field.kind, Kind::List { .. })) {
            let prefix = line.field.label().to_lowercase();
            // A control that is made of several parts cannot wrap by itself.
            if ui.layout().main_wrap && ui.available_size_before_wrap().x < INLINE_WIDTH {
                ui.end_row();
            }
            let changed = line.control(ui, format!("{of} {prefix}").trim(), &prefix, sprites);
            edit = edit.or(changed);
        }
        edit
    }
}

impl FormRow {
    /// `name` is for a screen reader.
    fn control(&self, ui: &mut Ui, name: &str, prefix: &str, sprites: SpriteChoice) -> Option<FieldEdit> {
        let field = self.field;
        let shown = ui.scope(|ui| value_control(ui, field, name, prefix, self.value.as_ref(), sprites));
        shown.response.on_hover_text(field.description());
        let inner = self.inner.show_inline(ui, name, sprites, |_| true).map(|edit| edit.within(field.name));
        shown.inner.map(|value| FieldEdit::set(FieldPath::to(field.name), value)).or(inner)
    }
}

fn value_control(
    ui: &mut Ui,
    field: &Field,
    name: &str,
    prefix: &str,
    value: Option<&Value>,
    sprites: SpriteChoice,
) -> Option<Value> {
    let is_optional = matches!(field.kind, Kind::Optional(_));
    let switch = |ui: &mut Ui| check(ui, name, prefix, value.map(|value| *value == Value::Flag(true)));
    match field.kind.without_option() {
        Kind::Flag => switch(ui).map(Value::Flag),
        Kind::Record(schema) if is_optional => {
            switch(ui).map(|is_on| if is_on { new_record(schema, sprites) } else { Value::None })
        }
        Kind::Number(range) => {
            let number = value.and_then(Value::number);
            let slid =
                field.usual_most.filter(|_| prefix.is_empty()).and_then(|most| slider(ui, name, number?, *range, most));
            quantity(ui, name, prefix, number, *range).or(slid).map(Value::Number)
        }
        Kind::Tuple(_) => pair(ui, name, value?, field.kind.quantity()?),
        Kind::Text => {
            let mut text = if let Some(Value::Text(text)) = value { text.to_string() } else { String::new() };
            text_field(ui, name, &mut text, ui.available_width()).changed().then(|| Value::Text(text.as_str().into()))
        }
        Kind::Sprite => sprite(ui, name, value, is_optional, sprites),
        Kind::Color => color(ui, name, if let Some(&Value::Color(color)) = value { color } else { palette::SKY }),
        Kind::Choice(choices) => choice(ui, name, choices, value, sprites),
        Kind::Version
        | Kind::Quoted(_)
        | Kind::Optional(_)
        | Kind::Record(_)
        | Kind::List { .. }
        | Kind::Map(_)
        | Kind::Thing(_) => None,
    }
}

/// With its defaults, and the first sprite that suits wherever it needs one.
fn new_record(schema: &Schema, sprites: SpriteChoice) -> Value {
    let mut entries = Entries::default();
    if let Some(name) = sprites.documents.sprites_suiting(sprites.role).next() {
        for field in schema.fields.iter().filter(|field| matches!(field.kind, Kind::Sprite)) {
            entries.push(field.name, Value::Text(name.clone()));
        }
    }
    Value::Record(entries)
}

/// It covers the usual values. Any value within the limits can be typed beside it.
fn slider(ui: &mut Ui, name: &str, mut value: f64, range: Quantity, most: f64) -> Option<f64> {
    ui.spacing_mut().slider_width = ui.available_width() - 72.0;
    let slider = Slider::new(&mut value, range.least..=most).show_value(false).clamping(SliderClamping::Edits);
    let response = ui.add(slider.max_decimals(if range.is_whole { 0 } else { 2 }));
    ui.ctx().accesskit_node_builder(response.id, |node| node.set_label(format!("{name} slider")));
    response.changed().then_some(value)
}

/// A size, or a place.
fn pair(ui: &mut Ui, name: &str, value: &Value, range: Quantity) -> Option<Value> {
    let Value::List(old) = value else { return None };
    let mut new = old.clone();
    for (part, prefix) in new.iter_mut().zip(if range.least > 0.0 { ["w", "h"] } else { ["x", "y"] }) {
        if let Some(number) = quantity(ui, &format!("{name} {prefix}"), prefix, part.number(), range) {
            *part = Value::Number(number);
        }
    }
    (new != *old).then_some(Value::List(new))
}

fn sprite(ui: &mut Ui, name: &str, value: Option<&Value>, is_optional: bool, sprites: SpriteChoice) -> Option<Value> {
    let nothing = format!("no {}", name.rsplit(' ').next().unwrap_or(name).to_lowercase());
    let shown = match value {
        Some(Value::Text(sprite)) if sprites.documents.sprites().get(sprite).is_none() => format!("{sprite} (missing)"),
        Some(Value::Text(sprite)) => sprite.to_string(),
        Some(_) => nothing.clone(),
        None => "–".into(),
    };
    let all = sprites.documents.sprites_suiting(sprites.role).map(|name| (Value::Text(name.clone()), name.to_string()));
    pick(ui, name, &shown, 120.0, || is_optional.then_some((Value::None, nothing)).into_iter().chain(all))
}

fn color(ui: &mut Ui, name: &str, old: Color) -> Option<Value> {
    let mut rgb = [old.r, old.g, old.b];
    let response = named(ui.color_edit_button_srgb(&mut rgb), &format!("{name} colour"));
    note(ui, old.to_string());
    let [r, g, b] = rgb;
    Some(Color { r, g, b, ..old }).filter(|new| response.changed() && *new != old).map(Value::Color)
}

fn choice(ui: &mut Ui, name: &str, choices: &[Choice], value: Option<&Value>, sprites: SpriteChoice) -> Option<Value> {
    let word = if let Some(Value::Word(word, _)) = value { Some(*word) } else { None };
    let words = choices.iter().map(|choice| choice.name);
    let chosen = match choices.len() {
        ..=MOST_SIDE_BY_SIDE => options(ui, word, words.map(|word| (word, word))),
        _ => pick(ui, name, word.unwrap_or("–"), 120.0, || words.map(|word| (word, word.into()))),
    };
    if let Some(choice) = chosen.filter(|_| chosen != word).and_then(|word| Choice::find(choices, word)) {
        return Some(Value::Word(choice.name, choice.holds.as_ref().map(|field| field.default.clone().into())));
    }
    let Some(Value::Word(word, Some(held))) = value else { return None };
    let field = Choice::find(choices, word)?.holds.as_ref()?;
    let held = value_control(ui, field, &format!("{word} {}", field.name), field.name, Some(held), sprites)?;
    Some(Value::Word(word, Some(held.into())))
}

/// The designer's own texts, by name.
fn map(ui: &mut Ui, field: &Field, entries: &std::collections::BTreeMap<String, Value>) -> Option<FieldEdit> {
    let entry = |key: &str, value| Some(FieldEdit::entry(FieldPath::to(field.name), key.into(), value));
    let mut edit = None;
    for (key, value) in entries {
        let Value::Text(text) = value else { continue };
        let mut text = text.to_string();
        row(ui, key, |ui| {
            if text_field(ui, key, &mut text, ui.available_width() - 36.0).changed() {
                edit = entry(key, Value::Text(text.as_str().into()));
            }
            if icon_button(ui, icons::X, &format!("Remove {key}")).clicked() {
                edit = entry(key, Value::None);
            }
        });
    }
    remember(ui, "new prop", |ui, key: &mut String| {
        row(ui, &field.label(), |ui| {
            let is_left = text_field(ui, "New prop's name", key, ui.available_width() - 36.0).lost_focus();
            let is_entered = is_left && ui.input(|input| input.key_pressed(egui::Key::Enter));
            let is_new = !key.trim().is_empty() && !entries.contains_key(key.trim());
            let is_clicked =
                ui.add_enabled_ui(is_new, |ui| icon_button(ui, icons::PLUS, "Add the prop")).inner.clicked();
            if is_new && (is_clicked || is_entered) {
                edit = entry(key.trim(), Value::Text("".into()));
                key.clear();
            }
        });
    });
    edit
}
