//! Text and bytes as they go inside an XML or HTML file.

use std::io::{self, Write};

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::Compression;
use flate2::write::ZlibEncoder;

/// Safe between tags, and as an attribute's value.
pub fn escaped(text: &str) -> String {
    let text = text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
    let text = text.replace('"', "&quot;").replace('\'', "&apos;");
    // A reader would turn a bare line end or tab into a space.
    text.replace('\n', "&#10;").replace('\t', "&#9;")
}

/// As zlib, and then as Base64.
pub fn deflated_as_text(bytes: &[u8], compression: Compression) -> io::Result<String> {
    let mut encoder = ZlibEncoder::new(Vec::new(), compression);
    encoder.write_all(bytes)?;
    Ok(BASE64_STANDARD.encode(encoder.finish()?))
}
