//! `export --for web`. `.ci/page` plays the page in a browser.

use serde_json::json;

use crate::sandbox::Sandbox;

#[test]
fn a_project_is_one_small_page_and_the_same_each_time() {
    let sandbox = Sandbox::with_games();
    let before = sandbox.files().len();
    assert_eq!(sandbox.ok("export . --out play.html --for web")["files"], json!(["play.html"]));
    assert_eq!(sandbox.files().len(), before + 1);
    sandbox.ok("export levels/5-snowfield.ron --out again.html --for web");
    let page = sandbox.read("play.html");
    assert!(page == sandbox.read("again.html"));
    assert!(page.len() < 2_000_000, "{} bytes", page.len());
    assert!(page.contains("default-src 'none'") && !page.contains("{{title}}") && !page.contains("://"));
}

#[test]
fn names_stay_text() {
    let sandbox = Sandbox::new();
    sandbox.ok("new R&D{{module}} --empty");
    let level = "R&D{{module}}/levels/1-start.ron";
    sandbox.replace(level, "name: \"", "name: \"</script><img src=x>");
    sandbox.ok("export R&D{{module}} --out play.html --for web");
    let page = sandbox.read("play.html");
    assert!(page.contains("<title>R&amp;D{{module}}</title>") && !page.contains("<img"));
}

#[test]
fn what_cannot_be_played_is_not_shared() {
    let sandbox = Sandbox::with_games();
    sandbox.refuses("export . --out play.json --for web", &["play.json", ".html"]);
    sandbox.refuses("export . --out play.html", &["--for web"]);
    sandbox.refuses("export . --out play.html --for flash", &["web"]);
    sandbox.refuses("export elsewhere --out play.html --for web", &["no such project"]);
    sandbox.replace("levels/9-bell-tower.ron", "\"moth\"", "\"mouth\"");
    sandbox.refuses("export . --out play.html --for web", &["9-bell-tower.ron:", "mouth"]);
    Sandbox::new().refuses("export . --out play.html --for web", &["no levels"]);
}
