//! The lower panel: the timeline, contacts, replays, problems, links, play-testers and a trace.

mod contacts;
mod links;
mod problems;
mod replays;
mod testers;
mod timeline;
mod trace;
mod why;

use eframe::egui::{RichText, Ui};

pub use self::trace::axes_menu;
use super::widgets::{from_the_right, tabs};
use super::{PanelContext, theme};
use crate::analysis::problems::Severity;
use crate::editor::{Command, OpenTrace, Tab, WindowLayout};

pub fn show(ui: &mut Ui, cx: &mut PanelContext) {
    let editor = cx.editor;
    let layout = editor.preferences.layout;
    let findings = editor.answers.problems(editor.documents());
    let has_errors = findings.iter().any(|finding| finding.problem.severity == Severity::Error);
    let counted = |name: &str, count, color| {
        if count == 0 { RichText::new(name) } else { RichText::new(format!("{name} ({count})")).color(color) }
    };
    let titles = [
        (Tab::Timeline, RichText::new("Timeline")),
        (Tab::Contacts, counted("Contacts", editor.session.breakpoints.len(), theme::ACCENT)),
        (Tab::Replays, counted("Replays", replays::broken(editor), theme::BAD)),
        (Tab::Problems, counted("Problems", findings.len(), if has_errors { theme::BAD } else { theme::WARNING })),
    ];
    let has_links = editor.documents().links().next().is_some() || layout.tab == Tab::Links;
    let has_testers = !editor.answers.playtests.is_empty() || layout.tab == Tab::Testers;
    let has_trace = editor.trace.is_some() || layout.tab == Tab::Trace;
    let faults = editor.trace.as_ref().and_then(OpenTrace::inquest).map_or(0, |inquest| inquest.faults.len());
    let titles = titles
        .into_iter()
        .chain(has_links.then(|| (Tab::Links, counted("Links", links::troubles(editor), theme::BAD))))
        .chain(has_testers.then(|| (Tab::Testers, RichText::new("Testers"))))
        .chain(has_trace.then(|| (Tab::Trace, counted("Trace", faults, theme::BAD))));
    ui.horizontal(|ui| {
        ui.spacing_mut().item_spacing.x = 2.0;
        if let Some(tab) = tabs(ui, layout.tab, titles) {
            cx.send(Command::Layout(WindowLayout { tab, ..layout }));
        }
        from_the_right(ui, |ui| match layout.tab {
            Tab::Timeline => timeline::controls(ui, cx),
            Tab::Replays => replays::controls(ui, cx),
            Tab::Links => links::controls(ui, cx),
            Tab::Testers => testers::controls(ui, cx),
            Tab::Trace => trace::controls(ui, cx),
            Tab::Contacts | Tab::Problems => {}
        });
    });
    ui.add_space(2.0);
    if matches!(layout.tab, Tab::Replays | Tab::Testers) {
        why::under_a_list(ui, cx);
    }
    match layout.tab {
        Tab::Timeline => timeline::show(ui, cx),
        Tab::Contacts => contacts::show(ui, cx),
        Tab::Replays => replays::show(ui, cx),
        Tab::Problems => problems::show(ui, cx, &findings),
        Tab::Links => links::show(ui, cx),
        Tab::Testers => testers::show(ui, cx),
        Tab::Trace => trace::show(ui, cx),
    }
}
