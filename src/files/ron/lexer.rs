//! Just enough of RON's tokens to tell brackets and comments from the text inside strings.

use memchr::memchr_iter;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TokenKind {
    Open,
    Close,
    Comma,
    Comment,
    Text,
    /// `#![…]`
    Attribute,
    /// A name, a number, or anything else.
    Word,
}

#[derive(Clone, Copy, Debug)]
pub struct Token<'a> {
    pub kind: TokenKind,
    pub text: &'a str,
    /// The line that it starts on.
    pub line: u32,
    /// Whether it is the first token on that line.
    pub leads: bool,
}

/// For each byte, whether [`Lexer::skip_words`] stops at it.
static MATTERS: [bool; 256] = {
    let mut table = [false; 256];
    let mut left = b"()[]{}/\"r\n".as_slice();
    while let [byte, rest @ ..] = left {
        table[*byte as usize] = true;
        left = rest;
    }
    table
};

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

    /// A colon counts as one.
    fn skip_spaces(&mut self) {
        let mut letters = self.rest.chars();
        while let Some(space) = letters.next().filter(|&letter| is_space(letter) || letter == ':') {
            self.rest = letters.as_str();
            self.line += u32::from(space == '\n');
            self.leads |= space == '\n';
        }
    }

    /// Passes over words and commas, as far as anything that could begin another token or another line.
    pub fn skip_words(&mut self) {
        self.rest =
            &self.rest[self.rest.bytes().position(|byte| MATTERS[usize::from(byte)]).unwrap_or(self.rest.len())..];
    }
}

impl<'a> Iterator for Lexer<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.skip_spaces();
        let rest = self.rest;
        let (kind, length) = match rest.as_bytes() {
            [] => return None,
            [b'#', ..] => (TokenKind::Attribute, attribute(rest)),
            [b'(' | b'[' | b'{', ..] => (TokenKind::Open, 1),
            [b')' | b']' | b'}', ..] => (TokenKind::Close, 1),
            [b',', ..] => (TokenKind::Comma, 1),
            [b'/', b'/', ..] => (TokenKind::Comment, rest.find('\n').unwrap_or(rest.len())),
            [b'/', b'*', ..] => (TokenKind::Comment, block_comment(rest.as_bytes())),
            [b'"', ..] => (TokenKind::Text, string(rest)),
            _ => raw_string(rest).map_or_else(|| (TokenKind::Word, word(rest)), |length| (TokenKind::Text, length)),
        };
        let (text, rest) = rest.split_at(length);
        let token = Token { kind, text, line: self.line, leads: self.leads };
        if length > 1 {
            self.line += memchr_iter(b'\n', text.as_bytes()).count() as u32;
        }
        self.rest = rest;
        self.leads = false;
        Some(token)
    }
}

/// What RON takes for white space.
fn is_space(c: char) -> bool {
    matches!(c, ' ' | '\t'..='\r' | '\u{85}' | '\u{200e}' | '\u{200f}' | '\u{2028}' | '\u{2029}')
}

fn word(text: &str) -> usize {
    let ends = |c: char| is_space(c) || "()[]{},:/\"".contains(c);
    text.char_indices().skip(1).find(|&(_, c)| ends(c)).map_or(text.len(), |(at, _)| at)
}

/// As far as the first `]` that is in no comment or string.
fn attribute(text: &str) -> usize {
    let mut tokens = Lexer::new(text.trim_start_matches('#'));
    while !tokens.rest.trim_start_matches(|c| is_space(c) || c == ':').starts_with('#') {
        if tokens.next().is_none_or(|token| token.text == "]") {
            break;
        }
    }
    text.len() - tokens.rest.len()
}

/// Block comments nest.
fn block_comment(bytes: &[u8]) -> usize {
    let mut depth = 0;
    let mut at = 0;
    while at < bytes.len() {
        match bytes[at..] {
            [b'/', b'*', ..] => depth += 1,
            [b'*', b'/', ..] if depth == 1 => return at + 2,
            [b'*', b'/', ..] => depth -= 1,
            _ => {
                at += 1;
                continue;
            }
        }
        at += 2;
    }
    bytes.len()
}

/// As far as the next quote that is not escaped.
fn string(text: &str) -> usize {
    let is_end = |&at: &usize| text[..at].bytes().rev().take_while(|&byte| byte == b'\\').count() % 2 == 0;
    memchr_iter(b'"', text.as_bytes()).skip(1).find(is_end).map_or(text.len(), |at| at + 1)
}

fn raw_string(text: &str) -> Option<usize> {
    let hashes = text.strip_prefix('r')?.bytes().take_while(|&byte| byte == b'#').count();
    let body = text[1 + hashes..].strip_prefix('"')?;
    let end = format!("\"{}", "#".repeat(hashes));
    Some(body.find(&end).map_or(text.len(), |at| 2 + hashes + at + end.len()))
}
