//! The tick against that of the first release.

use crate::{Comparison, LEVEL, THINGS, TICKS, project_of, project_with, projects, race, replayer};

pub fn with_its_rules() -> Comparison {
    let folder = project_with(&projects::crowded(THINGS));
    let now = replayer!(boxwright, folder);
    let then = replayer!(release1, folder);
    assert_eq!(now(), then(), "the two releases end on different pixels");
    let [ours, theirs] = race([&|| _ = now(), &|| _ = then()]);
    Comparison { what: "a tick with format 1's rules, against the first release's", ours, theirs, most: 1.0 }
}

pub fn with_every_mechanic() -> Comparison {
    let level = projects::with_every_mechanic(THINGS);
    let folder = project_of("../../sprites", &level, &projects::tumbling(LEVEL, TICKS));
    projects::add_acrobat(&folder);
    let now = replayer!(boxwright, folder);
    let plain = project_with(&projects::crowded(THINGS));
    let then = replayer!(release1, plain);
    let [ours, theirs] = race([&|| _ = now(), &|| _ = then()]);
    Comparison { what: "a tick with every mechanic, against the same", ours, theirs, most: 1.5 }
}
