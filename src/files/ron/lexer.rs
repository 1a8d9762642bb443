//! Just enough of RON's tokens to tell brackets and comments from the text inside strings.

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    Open,
    Close,
    Comma,
    Comment,
    Text,
    /// A name, a number, or anything else.
    Word,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: Kind,
    pub text: &'a str,
    /// The line that it starts on.
    pub line: u32,
    /// Whether it is the first token on that line.
    pub leads: bool,
}

#[derive(Clone)]
pub struct Lexer<'a> {
    rest: &'a str,
    line: u32,
    leads: bool,
}

impl<'a> Lexer<'a> {
    pub fn new(text: &'a str) -> Self {
        Self { rest: text, line: 1, leads: true }
    }

    /// Passes over words and commas, as far as anything that could begin another token or another line.
    pub fn skip_words(&mut self) {
        let matters = |byte: u8| matches!(byte, b'(' | b')' | b'[' | b']' | b'{' | b'}' | b'/' | b'"' | b'r' | b'\n');
        self.rest = &self.rest[self.rest.bytes().position(matters).unwrap_or(self.rest.len())..];
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        let mut start = 0;
        loop {
            match self.rest.as_bytes().get(start)? {
                b'\n' => (self.line, self.leads) = (self.line + 1, true),
                b' ' | b'\t' | b':' => {}
                _ => break,
            }
            start += 1;
        }
        let rest = &self.rest[start..];
        let (kind, length) = match rest.as_bytes() {
            [b'(' | b'[' | b'{', ..] => (Kind::Open, 1),
            [b')' | b']' | b'}', ..] => (Kind::Close, 1),
            [b',', ..] => (Kind::Comma, 1),
            [b'/', b'/', ..] => (Kind::Comment, rest.find('\n').unwrap_or(rest.len())),
            [b'/', b'*', ..] => (Kind::Comment, block_comment(rest.as_bytes())),
            [b'"', ..] => (Kind::Text, string(rest.as_bytes())),
            bytes => raw_string(rest).map_or_else(|| (Kind::Word, word(bytes)), |length| (Kind::Text, length)),
        };
        let (text, rest) = rest.split_at(length);
        let token = Token { kind, text, line: self.line, leads: self.leads };
        if matches!(kind, Kind::Comment | Kind::Text) {
            self.line += text.bytes().filter(|&byte| byte == b'\n').count() as u32;
        }
        (self.rest, self.leads) = (rest, false);
        Some(token)
    }
}

fn word(bytes: &[u8]) -> usize {
    let ends =
        |byte: &u8| matches!(byte, b'(' | b')' | b'[' | b']' | b'{' | b'}' | b',' | b':' | b'/' | b'"' | 0..=b' ');
    1 + bytes[1..].iter().position(ends).unwrap_or(bytes.len() - 1)
}

/// Block comments nest.
fn block_comment(bytes: &[u8]) -> usize {
    let (mut depth, mut at) = (0_usize, 0);
    while at < bytes.len() {
        match bytes[at..] {
            [b'/', b'*', ..] => (depth, at) = (depth + 1, at + 2),
            [b'*', b'/', ..] if depth == 1 => return at + 2,
            [b'*', b'/', ..] => (depth, at) = (depth - 1, at + 2),
            _ => at += 1,
        }
    }
    bytes.len()
}

fn string(bytes: &[u8]) -> usize {
    let mut at = 1;
    while let Some(&byte) = bytes.get(at) {
        at += if byte == b'\\' { 2 } else { 1 };
        if byte == b'"' {
            return at;
        }
    }
    bytes.len()
}

fn raw_string(text: &str) -> Option<usize> {
    let hashes = text.strip_prefix('r')?.bytes().take_while(|&byte| byte == b'#').count();
    let body = text[1 + hashes..].strip_prefix('"')?;
    let end = format!("\"{}", "#".repeat(hashes));
    Some(body.find(&end).map_or(text.len(), |at| 2 + hashes + at + end.len()))
}
