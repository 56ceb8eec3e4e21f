//! A position in one level of tokens.

use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};

use crate::spans::Extent;

pub struct Cursor {
    tokens: Vec<TokenTree>,
    next: usize,
    /// The closing delimiter.
    end: Span,
}

impl Cursor {
    pub fn new(stream: TokenStream, end: Span) -> Self {
        Self {
            tokens: unwrap_fragments(stream),
            next: 0,
            end,
        }
    }

    pub fn inside(group: &Group) -> Self {
        Self::new(group.stream(), group.span_close())
    }

    pub fn peek(&self, ahead: usize) -> Option<&TokenTree> {
        self.tokens.get(self.next + ahead)
    }

    pub fn is_empty(&self) -> bool {
        self.peek(0).is_none()
    }

    /// The span of the next token, or of the closing delimiter.
    pub fn span(&self) -> Span {
        self.peek(0).map_or(self.end, TokenTree::span)
    }

    /// The span of the token that was taken last.
    pub fn previous(&self) -> Span {
        let previous = self.tokens[..self.next].last();
        previous.map_or(self.span(), TokenTree::span)
    }

    /// From `first` to the token that was taken last.
    pub fn since(&self, first: Span) -> Extent {
        let last = self.previous();
        Extent { first, last }
    }

    /// The identifier or keyword `ahead` of here. A raw one keeps its `r#`, so it is no keyword.
    pub fn word(&self, ahead: usize) -> Option<String> {
        match self.peek(ahead)? {
            TokenTree::Ident(ident) => Some(ident.to_string()),
            _ => None,
        }
    }

    /// Whether `text`, a word or an operator, stands `ahead` of here.
    pub fn has(&self, ahead: usize, text: &str) -> bool {
        if let Some(TokenTree::Ident(ident)) = self.peek(ahead) {
            return ident == text;
        }
        text.chars().enumerate().all(|(offset, character)| {
            matches!(self.peek(ahead + offset), Some(TokenTree::Punct(punct))
                if punct.as_char() == character
                    && (punct.spacing() == Spacing::Joint || offset + 1 == text.len()))
        })
    }

    pub fn at(&self, text: &str) -> bool {
        self.has(0, text)
    }

    pub fn at_any(&self, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.at(text))
    }

    pub fn has_group(&self, ahead: usize, delimiter: Delimiter) -> bool {
        matches!(self.peek(ahead), Some(TokenTree::Group(group)) if group.delimiter() == delimiter)
    }

    pub fn take(&mut self) -> Option<TokenTree> {
        let token = self.peek(0)?.clone();
        self.next += 1;
        Some(token)
    }

    /// Takes `text` if it is next.
    pub fn eat(&mut self, text: &str) -> Option<Extent> {
        let first = self.span();
        self.at(text).then(|| {
            self.next += self.word(0).map_or(text.len(), |_| 1);
            self.since(first)
        })
    }

    pub fn ident(&mut self) -> Option<Ident> {
        let TokenTree::Ident(ident) = self.peek(0)?.clone() else {
            return None;
        };
        self.next += 1;
        Some(ident)
    }

    pub fn group(&mut self, delimiter: Delimiter) -> Option<Group> {
        match self.peek(0)?.clone() {
            TokenTree::Group(group) if group.delimiter() == delimiter => {
                self.next += 1;
                Some(group)
            }
            _ => None,
        }
    }

    pub fn skip_until(&mut self, stop: fn(&Self) -> bool) {
        while !self.is_empty() && !stop(self) {
            self.next += 1;
        }
    }
}

/// `macro_rules!` wraps an `$x:expr` or the like in invisible delimiters. They are dropped, except
/// after a `!`: there they decide what is negated, so they become parentheses.
fn unwrap_fragments(stream: TokenStream) -> Vec<TokenTree> {
    let (mut tokens, mut open) = (Vec::new(), vec![stream.into_iter()]);
    while let Some(innermost) = open.last_mut() {
        match innermost.next() {
            Some(TokenTree::Group(fragment)) if fragment.delimiter() == Delimiter::None => {
                if matches!(tokens.last(), Some(TokenTree::Punct(not)) if not.as_char() == '!') {
                    let mut visible = Group::new(Delimiter::Parenthesis, fragment.stream());
                    visible.set_span(fragment.span());
                    tokens.push(visible.into());
                } else {
                    open.push(fragment.stream().into_iter());
                }
            }
            Some(token) => tokens.push(token),
            None => _ = open.pop(),
        }
    }
    tokens
}
