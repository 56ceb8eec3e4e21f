//! The manual's pages, parsed. The build script uses this too.

use std::fs;
use std::path::{Path, PathBuf};

use pulldown_cmark::{CodeBlockKind, Event, Options, Parser, Tag, TagEnd};

/// The README, or a page in `docs/`.
#[derive(Debug, Default)]
pub struct Page {
    /// From the root of the repository.
    pub path: String,
    /// Its code blocks.
    pub samples: Vec<Sample>,
    /// Where its links and pictures point.
    pub links: Vec<String>,
    /// The text of its headings.
    pub headings: Vec<String>,
}

/// A code block.
#[derive(Debug)]
pub struct Sample {
    /// Its page and line.
    pub place: String,
    /// What follows the opening fence.
    pub language: String,
    /// What stands between the fences.
    pub text: String,
}

/// A path from the root of the repository.
pub fn repository(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../..")
        .join(path)
}

/// Every page there is.
pub fn pages() -> Vec<Page> {
    let entries = fs::read_dir(repository("docs")).expect("docs/");
    let names = entries.map(|entry| entry.expect("an entry of docs/").file_name());
    let mut paths: Vec<_> = names
        .map(|name| format!("docs/{}", name.display()))
        .filter(|path| path.ends_with(".md"))
        .chain(["README.md".to_owned()])
        .collect();
    paths.sort();
    paths.into_iter().map(Page::read).collect()
}

impl Page {
    fn read(path: String) -> Self {
        let source = fs::read_to_string(repository(&path)).expect(&path);
        let mut page = Self {
            path,
            ..Self::default()
        };
        let (mut language, mut text) = (String::new(), String::new());
        for (event, range) in Parser::new_ext(&source, Options::ENABLE_TABLES).into_offset_iter() {
            match event {
                Event::Start(Tag::CodeBlock(kind)) => {
                    text.clear();
                    language = match kind {
                        CodeBlockKind::Fenced(language) => language.into_string(),
                        CodeBlockKind::Indented => String::new(),
                    };
                }
                Event::End(TagEnd::CodeBlock) => page.samples.push(Sample {
                    place: format!("{}:{}", page.path, source[..=range.start].lines().count()),
                    language: language.clone(),
                    text: text.clone(),
                }),
                Event::Start(Tag::Heading { .. }) => text.clear(),
                Event::End(TagEnd::Heading(_)) => page.headings.push(text.clone()),
                Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                    page.links.push(dest_url.into_string());
                }
                Event::Text(part) | Event::Code(part) => text += &part,
                _ => {}
            }
        }
        page
    }
}

impl Sample {
    /// The path in a first line such as `-- machines/wolf.fsm`, which makes a Lua sample a file.
    pub fn file(&self) -> Option<&str> {
        let path = self.text.lines().next()?.strip_prefix("-- ")?;
        let is_file = path.ends_with(".fsm") || path.ends_with(".lua");
        (self.language == "lua" && is_file).then_some(path)
    }
}
