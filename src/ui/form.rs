//! Controls for the fields of any record, made from its schema. Several records share one form.

use eframe::egui::{self, Slider, SliderClamping, Ui};
use egui_phosphor::regular as icons;

use super::widgets::{
    ROW_HEIGHT, check, icon_button, named, note, options, pick, quantity, remember, row, set_name, text_field, tighten,
};
use crate::editor::Documents;
use crate::model::field::{Choice, Entries, Field, Kind, Quantity, Schema};
use crate::model::{Color, FieldEdit, FieldPath, MADE_UP_PROP, Record, Role, Value};
use crate::picture::palette;

/// With more choices than this, they drop down.
const MOST_SIDE_BY_SIDE: usize = 4;
/// About the room that a number takes, with its name inside it.
const INLINE_WIDTH: f32 = 84.0;
const REMOVE_WIDTH: f32 = 30.0;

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
        for field in schema.fields.iter().filter(|field| !field.is_block && !field.is_hidden) {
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

    /// `None` if no record has the field, and `Some(None)` if they differ in it.
    pub fn value(&self, name: &str) -> Option<Option<&Value>> {
        self.0.iter().find(|row| row.field.name == name).map(|row| row.value.as_ref())
    }

    /// For a field that may hold a record: whether all do, and the form of those that do.
    pub fn record(&self, name: &str) -> Option<(Option<bool>, &Self)> {
        let row = self.0.iter().find(|row| row.field.name == name)?;
        Some((row.value.as_ref().map(|value| *value != Value::None), &row.inner))
    }

    /// Shows the fields that are `wanted`, a line each. One that is offered by a menu is left out until it is added.
    pub fn show(&self, ui: &mut Ui, sprites: SpriteChoice, wanted: impl Fn(&Field) -> bool) -> Option<FieldEdit> {
        let mut edit = None;
        for line in self.0.iter().filter(|line| wanted(line.field) && !line.is_on_offer()) {
            let changed = match &line.value {
                Some(Value::Map(entries)) => map(ui, line.field, entries),
                _ => row(ui, &line.field.label(), |ui| line.whole_line(ui, sprites)),
            };
            edit = edit.or(changed);
        }
        edit
    }

    pub fn has_offers(&self, wanted: impl Fn(&Field) -> bool) -> bool {
        self.0.iter().any(|line| wanted(line.field) && line.is_on_offer())
    }

    /// The items of a menu that adds the fields which are `wanted`.
    pub fn offers(&self, ui: &mut Ui, sprites: SpriteChoice, wanted: impl Fn(&Field) -> bool) -> Option<FieldEdit> {
        let mut edit = None;
        for line in self.0.iter().filter(|line| wanted(line.field) && line.is_on_offer()) {
            let label = line.field.label();
            if named(ui.button(&label), &format!("Add {label}")).on_hover_text(line.field.help).clicked() {
                edit = Some(line.switched(true, sprites));
            }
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
            let name = format!("{of} {prefix}");
            if line.field.offer.is_some() {
                let is_on = check(
                    ui,
                    &format!("{} is set", name.trim()),
                    &prefix,
                    line.value.as_ref().map(|_| !line.is_on_offer()),
                );
                edit = edit.or(is_on.map(|is_on| line.switched(is_on, sprites)));
            }
            let prefix = if line.field.offer.is_some() { " " } else { &prefix };
            let changed = if line.is_on_offer() { None } else { line.control(ui, name.trim(), prefix, sprites) };
            edit = edit.or(changed);
        }
        edit
    }
}

impl FormRow {
    fn is_on_offer(&self) -> bool {
        self.field.offer.is_some() && self.value.as_ref() == Some(&self.field.default)
    }

    /// The edit that adds a field which is offered, or takes it away.
    fn switched(&self, is_on: bool, sprites: SpriteChoice) -> FieldEdit {
        let field = self.field;
        let mut value = field.offer.clone().filter(|_| is_on).unwrap_or(field.default.clone());
        if let (Kind::Record(schema), Value::Record(entries)) = (field.kind.without_option(), &mut value) {
            name_sprites(schema, entries, sprites);
        }
        FieldEdit::set(FieldPath::to(field.name), value)
    }

    fn whole_line(&self, ui: &mut Ui, sprites: SpriteChoice) -> Option<FieldEdit> {
        let label = self.field.label();
        let can_remove = self.field.offer.is_some();
        let room = egui::vec2(ui.available_width() - if can_remove { REMOVE_WIDTH } else { 0.0 }, ROW_HEIGHT);
        let wrapped = egui::Layout::left_to_right(egui::Align::Center).with_main_wrap(true);
        let edit = ui.allocate_ui_with_layout(room, wrapped, |ui| {
            ui.set_min_width(room.x);
            self.control(ui, &label, "", sprites)
        });
        tighten(ui, 0.0, 2.0);
        let is_removed = can_remove && icon_button(ui, icons::X, &format!("Remove {label}")).clicked();
        if is_removed { Some(self.switched(false, sprites)) } else { edit.inner }
    }

    /// `name` is for a screen reader.
    fn control(&self, ui: &mut Ui, name: &str, prefix: &str, sprites: SpriteChoice) -> Option<FieldEdit> {
        let field = self.field;
        if matches!(field.kind.without_option(), Kind::Record(_)) {
            return self.inner.show_inline(ui, name, sprites, |_| true).map(|edit| edit.within(field.name));
        }
        let shown = ui.scope(|ui| value_control(ui, field, name, prefix, self.value.as_ref(), sprites));
        shown.response.on_hover_text(field.description());
        shown.inner.map(|value| FieldEdit::set(FieldPath::to(field.name), value))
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

    match field.kind.without_option() {
        // That it is there says all.
        Kind::Flag if field.offer.is_some() => {
            note(ui, field.help);
            None
        }
        Kind::Flag => check(ui, name, prefix, value.map(|value| *value == Value::Flag(true))).map(Value::Flag),
        Kind::Number(range) => {
            let number = value.and_then(Value::number);
            let slid =
                field.usual_most.filter(|_| prefix.is_empty()).and_then(|most| slider(ui, name, number?, *range, most));
            quantity(ui, name, prefix.trim(), number, *range).or(slid).map(Value::Number)
        }
        Kind::Tuple(_) => pair(ui, name, value?, field.kind.quantity()?),
        Kind::Text => {
            let mut text = if let Some(Value::Text(text)) = value { text.to_string() } else { String::new() };
            let width = if prefix.is_empty() { ui.available_width() } else { INLINE_WIDTH };
            text_field(ui, name, &mut text, width).changed().then(|| Value::Text(text.as_str().into()))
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
        | Kind::Thing(_)
        | Kind::Rows => None,
    }
}

/// Gives a new record the first sprite that suits, wherever it needs one.
fn name_sprites(schema: &Schema, entries: &mut Entries, sprites: SpriteChoice) {
    let Some(name) = sprites.documents.sprites_suiting(sprites.role).next() else { return };
    for field in schema.fields.iter().filter(|field| matches!(field.kind, Kind::Sprite)) {
        entries.push(field.name, Value::Text(name.clone()));
    }
}

/// It covers the usual values. Any value within the limits can be typed beside it.
fn slider(ui: &mut Ui, name: &str, mut value: f64, range: Quantity, most: f64) -> Option<f64> {
    ui.spacing_mut().slider_width = (ui.available_width() - 72.0).max(20.0);
    let slider = Slider::new(&mut value, range.least..=most).show_value(false).clamping(SliderClamping::Edits);
    let response = ui.add(slider.max_decimals(if range.is_whole { 0 } else { 2 }));
    set_name(&response, &format!("{name} slider"));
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
        ..=MOST_SIDE_BY_SIDE if words.clone().all(|word| word.len() < 10) => {
            options(ui, word, words.map(|word| (word, word)))
        }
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
    for (key, value) in entries.iter().filter(|(key, _)| *key != MADE_UP_PROP) {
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
