//! The tick against that of the first release.

use crate::{Comparison, THINGS, project_with, projects, race, replayer};

pub fn with_its_rules() -> Comparison {
    let folder = project_with(&projects::crowded(THINGS));
    let now = replayer!(boxwright, folder);
    let then = replayer!(release1, folder);
    assert_eq!(now(), then(), "the two releases end on different pixels");
    let [ours, theirs] = race([&|| _ = now(), &|| _ = then()]);
    Comparison { what: "a tick with format 1's rules, against the first release's", ours, theirs, most: 1.0 }
}
