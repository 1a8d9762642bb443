//! The rules and a project as a JavaScript module, beside the JSON and the images that a game draws with.

use crate::formats::engines::{Parcel, json};
use crate::model::Project;
use crate::tasks::share::{self, HOST, MODULE, carried};

const SCRIPT: &str = include_str!("../../../web/boxwright.js");
/// Under the name that it is exported by, it would hide the script from the type checker. `.ci/page` keeps it true.
const TYPES: &str = include_str!("../../../web/boxwright.types.ts");

pub fn export(project: &Project) -> Result<Parcel, String> {
    let mut parcel = json::export(project)?;
    let packed = share::packed(project)?;
    let data =
        format!("export const MODULE = \"{}\";\nexport const PROJECT = \"{}\";\n", carried(MODULE)?, carried(&packed)?);
    parcel.put("boxwright.js", SCRIPT);
    parcel.put("boxwright.d.ts", TYPES);
    parcel.put("host.js", HOST);
    parcel.put("data.js", data);
    parcel.put("package.json", "{ \"type\": \"module\", \"main\": \"boxwright.js\", \"types\": \"boxwright.d.ts\" }\n");
    parcel.put("project.pack", packed);
    Ok(parcel)
}
