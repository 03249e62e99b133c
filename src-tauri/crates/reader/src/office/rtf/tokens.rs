//! The tokens of an RTF file.

pub(super) enum Token<'a> {
    Open,
    Close,
    /// A control word such as `\fs24`, or a control sign such as `\*`.
    Word(&'a str, Option<i32>),
    /// One byte of text, in the encoding of its font.
    Byte(u8),
}

pub(super) struct Tokens<'a>(pub &'a [u8]);

impl<'a> Tokens<'a> {
    fn advance(&mut self, count: usize) -> &'a str {
        let (taken, rest) = self.0.split_at(count.min(self.0.len()));
        self.0 = rest;
        str::from_utf8(taken).unwrap_or_default()
    }

    fn advance_while(&mut self, is_wanted: impl Fn(usize, u8) -> bool) -> &'a str {
        self.advance(self.0.iter().enumerate().take_while(|&(at, &byte)| is_wanted(at, byte)).count())
    }

    /// Reads what follows a backslash.
    fn control(&mut self) -> Token<'a> {
        let word = self.advance_while(|_, byte| byte.is_ascii_alphabetic());
        if word.is_empty() {
            return match self.advance(1) {
                "'" => Token::Byte(u8::from_str_radix(self.advance(2), 16).unwrap_or(b'?')),
                sign @ ("\\" | "{" | "}") => Token::Byte(sign.as_bytes()[0]),
                "\n" | "\r" => Token::Word("par", None),
                sign => Token::Word(sign, None),
            };
        }
        let number = self.advance_while(|at, byte| byte.is_ascii_digit() || at == 0 && byte == b'-').parse().ok();
        self.advance_while(|at, byte| at == 0 && byte == b' ');
        if word == "bin" {
            self.advance(number.and_then(|length: i32| length.try_into().ok()).unwrap_or(0));
        }
        Token::Word(word, number)
    }
}

impl<'a> Iterator for Tokens<'a> {
    type Item = Token<'a>;

    fn next(&mut self) -> Option<Token<'a>> {
        self.advance_while(|_, byte| matches!(byte, b'\r' | b'\n' | 0));
        Some(match *self.0.split_off_first()? {
            b'{' => Token::Open,
            b'}' => Token::Close,
            b'\\' => self.control(),
            byte => Token::Byte(byte),
        })
    }
}
