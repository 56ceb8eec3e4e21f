//! A position in one level of tokens.

use std::collections::HashMap;
use std::mem;

use proc_macro2::{Delimiter, Group, Ident, Spacing, Span, TokenStream, TokenTree};
use syn::Lit;

use crate::spans::Extent;

/// For each token that starts fragments of several tokens, where they end, innermost first.
type Fragments = HashMap<usize, Vec<usize>>;

pub struct Cursor {
    tokens: Vec<TokenTree>,
    fragments: Fragments,
    next: usize,
    /// Tokens from here on are out of sight.
    limit: usize,
    /// The closing delimiter.
    end: Span,
}

impl Cursor {
    pub fn new(stream: TokenStream, end: Span) -> Self {
        let (tokens, fragments) = unwrap_fragments(stream);
        Self {
            limit: tokens.len(),
            tokens,
            fragments,
            next: 0,
            end,
        }
    }

    pub fn inside(group: &Group) -> Self {
        Self::new(group.stream(), group.span_close())
    }

    pub fn peek(&self, ahead: usize) -> Option<&TokenTree> {
        self.tokens[..self.limit].get(self.next + ahead)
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

    /// The next token, if it is a literal.
    pub fn literal(&self) -> Option<Lit> {
        match self.peek(0)? {
            TokenTree::Literal(literal) => Some(Lit::new(literal.clone())),
            _ => None,
        }
    }

    /// The value of the next token, if it is a string.
    pub fn string(&self) -> Option<String> {
        match self.literal()? {
            Lit::Str(text) => Some(text.value()),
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

    pub fn has_any(&self, ahead: usize, texts: &[&str]) -> bool {
        texts.iter().any(|text| self.has(ahead, text))
    }

    pub fn at_any(&self, texts: &[&str]) -> bool {
        self.has_any(0, texts)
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

    /// Takes the first of `texts` that is next.
    pub fn eat_any<'a>(&mut self, texts: &[&'a str]) -> Option<(&'a str, Extent)> {
        texts.iter().find_map(|&text| Some((text, self.eat(text)?)))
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

    /// If a fragment of several tokens starts here, lets `read` see those and no more.
    pub fn fragment<T>(&mut self, read: impl FnOnce(&mut Self) -> T) -> Option<T> {
        let end = self.fragments.get_mut(&self.next)?.pop()?;
        let outer = mem::replace(&mut self.limit, end);
        let result = read(self);
        self.limit = outer;
        Some(result)
    }

    pub fn skip_until(&mut self, stop: fn(&Self) -> bool) {
        while !self.is_empty() && !stop(self) {
            self.next += 1;
        }
    }
}

/// `macro_rules!` wraps an `$x:expr` or the like in invisible delimiters. They matter only in an
/// expression, where they act as parentheses, so they are taken out and noted on the side.
fn unwrap_fragments(stream: TokenStream) -> (Vec<TokenTree>, Fragments) {
    let (mut tokens, mut fragments) = (Vec::new(), Fragments::new());
    let mut open = vec![(0, stream.into_iter())];
    while let Some((start, innermost)) = open.last_mut() {
        match innermost.next() {
            Some(TokenTree::Group(fragment)) if fragment.delimiter() == Delimiter::None => {
                open.push((tokens.len(), fragment.stream().into_iter()));
            }
            Some(token) => tokens.push(token),
            None => {
                let (start, end) = (*start, tokens.len());
                open.pop();
                if !open.is_empty() && end - start > 1 {
                    let ends = fragments.entry(start).or_default();
                    if ends.last() != Some(&end) {
                        ends.push(end);
                    }
                }
            }
        }
    }
    (tokens, fragments)
}
