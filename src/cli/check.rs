//! `check`.

use serde_json::json;

use super::args;
use super::output::{Failure, Output, YesOrNo, with_progress};
use crate::analysis::problems::{Severity, Witness};
use crate::files::{self, shown};
use crate::game::{Attempt, Origin};
use crate::model::{Named, counted};
use crate::tasks::Loader;
use crate::tasks::check::{self, CheckOptions, Finding};

/// A longer line of source is not quoted.
const MOST_QUOTED: usize = 200;

pub fn check(args: args::CheckArgs, out: &mut Output) -> Result<YesOrNo, Failure> {
    let options = CheckOptions { solve: args.solve, time_limit: args.seconds, is_strict: args.strict, parallel: true };
    let report = with_progress("checking", move |progress| {
        let loader = Loader::default();
        check::files_of(&loader, &args.paths).map(|files| check::check(&loader, &files, options, progress))
    })??;
    let [errors, warnings] = [Severity::Error, Severity::Warning].map(|severity| report.count(severity));

    if !out.is_json {
        for findings in report.findings.chunk_by(|a, b| a.file == b.file) {
            let source = files::text::read_text(&findings[0].file).unwrap_or_default();
            let lines: Vec<_> = source.lines().collect();
            for finding in findings {
                print(finding, &lines, out);
            }
        }
    }
    let checked = counted(report.files, "file");
    let ran = counted(report.runs.len(), "replay");
    out.line(format_args!(
        "checked {checked} and ran {ran}: {}, {}",
        counted(errors, "error"),
        counted(warnings, "warning")
    ));

    let problem = |Finding { file, line, problem }: &Finding| {
        let severity = problem.severity.name();
        let code = problem.code.name();
        let mut fields = json!({ "severity": severity, "code": code, "file": shown(file), "line": line, "message": problem.message });
        if let Some(Witness { place, run }) = &problem.witness {
            fields["at"] = json!({ "x": place.x, "y": place.y });
            fields["run"] = run.as_ref().map(run_as_json).into();
        }
        fields
    };
    let problems: Vec<_> = report.findings.iter().map(problem).collect();
    out.object(&json!({ "problems": problems, "files": report.files, "replays": report.runs.len() }));
    Ok((errors == 0).into())
}

/// As a replay has it.
fn run_as_json(Attempt { origin, inputs }: &Attempt) -> serde_json::Value {
    let start = if let Origin::At(at) = origin { Some([at.x, at.y]) } else { None };
    let holds = inputs.holds().map(|hold| (hold.ticks, Vec::from_iter(hold.buttons.each().map(Named::name))));
    json!({ "start": start, "inputs": Vec::from_iter(holds) })
}

/// In the form of a compiler's errors, which editors and CI know how to link.
fn print(Finding { file, line, problem }: &Finding, source: &[&str], out: &mut Output) {
    out.line(format_args!("{}[{}]: {}", problem.severity.name(), problem.code.name(), problem.message));
    out.line(format_args!("  --> {}{}", shown(file), line.map(|line| format!(":{line}")).unwrap_or_default()));
    let is_quotable = |text: &&str| text.len() <= MOST_QUOTED && !text.chars().any(|c| c.is_control() && c != '\t');
    if let Some((line, text)) =
        line.and_then(|line| Some((line, source.get(line as usize - 1).copied().filter(is_quotable)?)))
    {
        out.line(format_args!("{line:>4} | {text}"));
    }
    out.line("");
}
