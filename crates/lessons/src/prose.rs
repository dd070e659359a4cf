//! A lesson's Markdown, as a tree that has no place for HTML.

use pulldown_cmark::{CodeBlockKind, Event, Parser, Tag, TagEnd, TextMergeStream};
use serde::{Deserialize, Deserializer, Serialize};

/// Styles that nest deeper than this are left out, and their text stays.
const DEEPEST: usize = 12;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Prose(pub Vec<Node>);

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Node {
    Text(String),
    Code(String),
    Styled(Style, Vec<Node>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Style {
    Paragraph,
    Emphasis,
    /// Bold, or a role's colour, by its place in [`TAGS`].
    Tagged(usize),
    Link(String),
    /// With its first number, if it has numbers.
    List(Option<u64>),
    Item,
}

pub const TAGS: [&str; 4] = ["b", "train", "validation", "test"];

/// A file has Markdown, and the worker's answer has the tree.
impl<'de> Deserialize<'de> for Prose {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        match deserializer.is_human_readable() {
            true => String::deserialize(deserializer).map(|text| Self::from_markdown(&text)),
            false => Vec::deserialize(deserializer).map(Self),
        }
    }
}

impl Prose {
    pub fn from_markdown(markdown: &str) -> Self {
        let mut tree = TreeBuilder::default();
        tree.read(&without_indent(markdown));
        Self(tree.root)
    }

    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// The words without their styles. Code is left out where `with_code` does not hold.
    pub fn words(&self, with_code: bool) -> String {
        fn words(nodes: &[Node], with_code: bool) -> String {
            let of = |node: &Node| match node {
                Node::Code(_) if !with_code => String::new(),
                Node::Text(text) | Node::Code(text) => text.clone(),
                Node::Styled(Style::Paragraph | Style::Item, inside) => words(inside, with_code) + " ",
                Node::Styled(_, inside) => words(inside, with_code),
            };
            nodes.iter().map(of).collect()
        }
        words(&self.0, with_code).trim_end().into()
    }
}

/// A long text in a TOML file is often indented as a whole, which Markdown would take for code.
fn without_indent(text: &str) -> String {
    let indent = |line: &str| line.len() - line.trim_start_matches([' ', '\t']).len();
    let least = text.lines().filter(|line| !line.trim().is_empty()).map(indent).min().unwrap_or(0);
    text.lines().map(|line| &line[least.min(indent(line))..]).collect::<Vec<_>>().join("\n")
}

/// An address that leads to a page or to mail, and runs no script.
fn is_safe(address: &str) -> bool {
    let scheme = address.split(['/', '?', '#']).next().and_then(|start| start.split_once(':'));
    scheme.is_none_or(|(scheme, _)| ["http", "https", "mailto"].contains(&scheme.to_ascii_lowercase().as_str()))
}

struct OpenElement {
    style: Option<Style>,
    /// Whether one of [`TAGS`] opened it, which Markdown will not close.
    is_tag: bool,
    nodes: Vec<Node>,
}

#[derive(Default)]
struct TreeBuilder {
    root: Vec<Node>,
    open: Vec<OpenElement>,
    is_in_code: bool,
}

impl TreeBuilder {
    fn read(&mut self, markdown: &str) {
        for event in TextMergeStream::new(Parser::new(markdown)) {
            match event {
                Event::Start(tag) => {
                    self.is_in_code = matches!(tag, Tag::CodeBlock(CodeBlockKind::Fenced(_)));
                    self.start(style_of(tag), false);
                }
                Event::End(tag) => {
                    self.is_in_code &= tag != TagEnd::CodeBlock;
                    while self.end() {}
                }
                Event::Text(code) if self.is_in_code => self.push([Node::Code(code.trim_end().into())]),
                Event::Code(code) => self.push([Node::Code(code.into_string())]),
                Event::InlineHtml(html) | Event::Html(html) => self.tag_or_text(&html),
                Event::Text(text) => self.push([Node::Text(text.into_string())]),
                Event::SoftBreak | Event::HardBreak => self.push([Node::Text("\n".into())]),
                _ => {}
            }
        }
    }

    fn tag_or_text(&mut self, html: &str) {
        let name = html.trim_start_matches(['<', '/']).trim_end().trim_end_matches('>');
        match TAGS.iter().position(|tag| *tag == name) {
            Some(tag) if !html.starts_with("</") => self.start(Some(Style::Tagged(tag)), true),
            Some(_) if self.open.last().is_some_and(|open| open.is_tag) => _ = self.end(),
            _ => self.push([Node::Text(html.into())]),
        }
    }

    fn start(&mut self, style: Option<Style>, is_tag: bool) {
        self.open.push(OpenElement { style: style.filter(|_| self.open.len() < DEEPEST), is_tag, nodes: Vec::new() });
    }

    /// Tells whether a tag had opened the element.
    fn end(&mut self) -> bool {
        let Some(OpenElement { style, is_tag, nodes }) = self.open.pop() else { return false };
        match style {
            Some(style) => self.push([Node::Styled(style, nodes)]),
            None => self.push(nodes),
        }
        is_tag
    }

    fn push(&mut self, nodes: impl IntoIterator<Item = Node>) {
        self.open.last_mut().map_or(&mut self.root, |open| &mut open.nodes).extend(nodes);
    }
}

/// `None` keeps the text alone, as of a picture.
fn style_of(tag: Tag) -> Option<Style> {
    match tag {
        Tag::Paragraph | Tag::Heading { .. } | Tag::CodeBlock(_) | Tag::HtmlBlock => Some(Style::Paragraph),
        Tag::Emphasis => Some(Style::Emphasis),
        Tag::Strong => Some(Style::Tagged(0)),
        Tag::Link { dest_url, .. } if is_safe(&dest_url) => Some(Style::Link(dest_url.into_string())),
        Tag::List(first) => Some(Style::List(first)),
        Tag::Item => Some(Style::Item),
        _ => None,
    }
}
