//! Respells what Jinja's grammar has and minijinja's lacks. No line is added or removed.

use std::borrow::Cow;
use std::ops::Range;

use minijinja::machinery::{Span, Token, tokenize};

use super::{Result, Syntax, SyntaxError, literal};

/// minijinja's parser recurses without a limit on runs of `not`, `-` and `elif`, and dropping its
/// tree recurses on any run of operators. This many fit on the stack.
const LONGEST_RUN: usize = 2000;

/// Makes a name of an integer that minijinja's lexer can't hold.
pub const HUGE_INTEGER: &str = "__integer__";

/// In hexadecimal, the shortest such integer has this many digits.
const HUGE_DIGITS: usize = 33;

type Spanned<'a> = (Token<'a>, Span);

struct Edits<'a> {
    source: &'a str,
    changes: Vec<(Range<usize>, &'a str)>,
}

pub fn respell(source: &str, syntax: &Syntax, is_expression: bool) -> Result<String> {
    let mut source = Cow::Borrowed(source);
    while let Some(at) = huge_integer(&source, syntax, is_expression)? {
        source.to_mut().insert_str(at, HUGE_INTEGER);
    }
    let source = &*source;
    let tokens =
        tokenize(source, is_expression, syntax.config()?).collect::<std::result::Result<Vec<_>, _>>()?;
    check_branches(&tokens)?;
    let empty_comment = literal::mask(&format!("{}+ +{}", syntax.comment.0, syntax.comment.1))?;
    let mut edits = Edits { source, changes: Vec::new() };
    if let Some(prefix) = &syntax.line_comment {
        edits.line_comments(&tokens, prefix, syntax, &empty_comment);
    }
    let ends =
        |(token, _): &Spanned| matches!(token, Token::VariableEnd | Token::BlockEnd | Token::TemplateData(_));
    for tag in tokens.split_inclusive(ends) {
        check_run(tag)?;
        edits.operands(tag)?;
        edits.tag(tag, syntax);
    }
    Ok(edits.apply())
}

/// Where the lexer stops, if that is at a long run of digits.
fn huge_integer(source: &str, syntax: &Syntax, is_expression: bool) -> Result<Option<usize>> {
    let is_long =
        |word: &str| word.len() >= HUGE_DIGITS && word.starts_with(|first: char| first.is_ascii_digit());
    let ends_word = |next: char| !next.is_ascii_alphanumeric() && next != '_';
    if !source.split(ends_word).any(is_long) {
        return Ok(None);
    }
    let mut end = 0;
    for token in tokenize(source, is_expression, syntax.config()?) {
        let Ok((_, span)) = token else {
            let rest = source[end..].trim_start();
            return Ok(rest
                .split(ends_word)
                .next()
                .is_some_and(is_long)
                .then_some(source.len() - rest.len()));
        };
        end = span.end_offset as usize;
    }
    Ok(None)
}

impl<'a> Edits<'a> {
    fn tag(&mut self, tag: &[Spanned], syntax: &Syntax) {
        match tag {
            [(Token::TemplateData(_), span)] => self.keep_newline_after_raw(span, syntax),
            [(Token::VariableStart, _), inner @ .., (Token::VariableEnd, _)] => self.bare_tuple(inner),
            [(Token::BlockStart, _), (Token::Ident(keyword), span), inner @ .., (Token::BlockEnd, _)] => {
                self.statement(keyword, span, inner);
            }
            _ => {}
        }
    }

    fn statement(&mut self, keyword: &str, span: &Span, mut inner: &[Spanned]) {
        if let [before @ .., (Token::Colon, colon)] = inner {
            self.changes.push((range(colon), ""));
            inner = before;
        }
        match keyword {
            "print" => {
                self.changes.push((range(span), "do __print__("));
                let end = inner.last().map_or(span, |(_, last)| last).end_offset as usize;
                self.changes.push((end..end, ")"));
            }
            "for" => {
                let mut parts = inner.splitn(2, |(token, _)| matches!(token, Token::Ident("in")));
                let items = parts.nth(1).unwrap_or_default();
                let end = outermost(items).find(|&at| at > 0 && ends_items(&items[at - 1].0, &items[at].0));
                self.bare_tuple(&items[..end.unwrap_or(items.len())]);
            }
            _ => {}
        }
    }

    fn bare_tuple(&mut self, tokens: &[Spanned]) {
        if let [(_, first), .., (_, last)] = tokens
            && outermost(tokens).any(|at| matches!(tokens[at].0, Token::Comma))
        {
            let (start, end) = (first.start_offset as usize, last.end_offset as usize);
            self.changes.extend([(start..start, "("), (end..end, ")")]);
        }
    }

    fn operands(&mut self, tag: &[Spanned]) -> Result<()> {
        for (index, (token, span)) in tag.iter().enumerate() {
            match token {
                Token::Plus if expects_operand(&tag[..index]) => self.changes.push((range(span), "- -")),
                Token::Int(1..)
                    if matches!(self.source[range(span)].as_bytes(), [b'0', b'0'..=b'9' | b'_', ..]) =>
                {
                    let error = SyntaxError::new("a number can't begin with 0", span.start_line);
                    return Err(error.hint("quote a file mode, as in '0644', or write 0o644"));
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// In Jinja one takes the blanks before it and leaves the line end. They lie between the tokens.
    fn line_comments(&mut self, tokens: &[Spanned], prefix: &str, syntax: &Syntax, empty_comment: &'a str) {
        let ((open, close), mut at) = (&syntax.comment, 0);
        for span in tokens
            .iter()
            .map(|(_, span)| range(span))
            .chain(std::iter::once(self.source.len()..self.source.len()))
        {
            let mut is_in_comment = false;
            for line in self.source.get(at..span.start).unwrap_or_default().split_inclusive('\n') {
                if !is_in_comment && line.trim_start().starts_with(prefix) {
                    let start = self.source[..at].trim_end_matches([' ', '\t']).len();
                    self.changes.push((start..at + line.trim_end_matches('\n').len(), empty_comment));
                } else if line.contains(open) || line.contains(close) {
                    is_in_comment = line.rfind(open) > line.rfind(close);
                }
                at += line.len();
            }
            at = span.end;
        }
    }

    /// `trim_blocks` doesn't apply to `{% raw %}` in Jinja.
    fn keep_newline_after_raw(&mut self, data: &Span, syntax: &Syntax) {
        let before = self.source[..data.start_offset as usize].strip_suffix('\n');
        let Some(tag) = before.and_then(|before| before.strip_suffix(&syntax.block.1)) else { return };
        let opening =
            tag.trim_end().strip_suffix("raw").map(|rest| rest.trim_end().trim_end_matches(['-', '+']));
        if opening.is_some_and(|opening| opening.ends_with(&syntax.block.0)) {
            self.changes.push((tag.len()..tag.len(), "+"));
        }
    }

    fn apply(mut self) -> String {
        self.changes.sort_by_key(|(range, _)| (range.start, range.end));
        let (mut result, mut done) = (String::with_capacity(self.source.len()), 0);
        for (range, replacement) in self.changes {
            result.extend([&self.source[done..range.start], replacement]);
            done = range.end;
        }
        result + &self.source[done..]
    }
}

fn range(span: &Span) -> Range<usize> {
    span.start_offset as usize..span.end_offset as usize
}

fn ends_items(previous: &Token, token: &Token) -> bool {
    matches!(token, Token::Ident("if" | "recursive"))
        && !matches!(previous, Token::Dot | Token::Pipe | Token::Comma)
}

fn expects_operand(before: &[Spanned]) -> bool {
    match before {
        [.., (Token::Dot, _), _] => false,
        [.., (Token::Ident(word), _)] => {
            matches!(*word, "and" | "or" | "not" | "in" | "if" | "elif" | "else")
        }
        [.., (last, _)] => nesting(last) >= 0 && !is_literal(last),
        [] => true,
    }
}

fn is_literal(token: &Token) -> bool {
    matches!(token, Token::Str(_) | Token::String(_) | Token::Int(_) | Token::Int128(_) | Token::Float(_))
}

fn nesting(token: &Token) -> isize {
    match token {
        Token::ParenOpen | Token::BracketOpen | Token::BraceOpen => 1,
        Token::ParenClose | Token::BracketClose | Token::BraceClose => -1,
        _ => 0,
    }
}

/// The positions of the tokens that are in no brackets.
fn outermost(tokens: &[Spanned]) -> impl Iterator<Item = usize> {
    let mut depth = 0;
    (0..tokens.len()).filter(move |&at| {
        depth += nesting(&tokens[at].0);
        depth == 0
    })
}

/// Counts the tokens since the last comma at each level of brackets, so long lists are no trouble.
fn check_run(tag: &[Spanned]) -> Result<()> {
    let (mut run, mut enclosing) = (0, Vec::new());
    for (token, span) in tag {
        run += 1;
        match (token, nesting(token)) {
            (Token::Comma, _) => run = enclosing.last().copied().unwrap_or(0),
            (_, 1) => enclosing.push(run),
            (_, -1) => run = enclosing.pop().unwrap_or(run),
            _ => {}
        }
        if run > LONGEST_RUN {
            return Err(SyntaxError::new(
                format!("an expression is longer than {LONGEST_RUN} tokens"),
                span.start_line,
            ));
        }
    }
    Ok(())
}

fn check_branches(tokens: &[Spanned]) -> Result<()> {
    let (mut branches, mut enclosing) = (0, Vec::new());
    for pair in tokens.windows(2) {
        let [(Token::BlockStart, span), (Token::Ident(keyword), _)] = pair else { continue };
        match *keyword {
            "if" => enclosing.push(branches),
            "elif" => branches += 1,
            "endif" => branches = enclosing.pop().unwrap_or(0),
            _ => {}
        }
        if branches > LONGEST_RUN {
            return Err(SyntaxError::new(
                format!("an `if` has more than {LONGEST_RUN} branches"),
                span.start_line,
            ));
        }
    }
    Ok(())
}
