//! Builds trees from the parser's events.

use std::collections::{HashMap, HashSet};
use std::mem::take;

use granit_parser::{Event, Parser, ScalarStyle, Span, StructureStyle};

use crate::dialect::{self, TabCheck};
use crate::mapping::Mapping;
use crate::tag::Tag;
use crate::{Data, Document, Error, MAX_DEPTH, Node, Position};

/// Aliases may add this many values, and [`ALIAS_BUDGET_PER_BYTE`] more for each byte of text.
const ALIAS_BUDGET: usize = 1_000_000;
const ALIAS_BUDGET_PER_BYTE: usize = 10;
/// A long string costs as much as one value for each this many bytes.
const BYTES_PER_VALUE: usize = 64;

pub fn documents(text: &str) -> Result<Vec<Document>, Error> {
    let mut composer = Composer {
        documents: Vec::new(),
        current: Document::default(),
        open: Vec::new(),
        anchors: HashMap::new(),
        anchor_names: HashSet::new(),
        alias_budget: ALIAS_BUDGET.saturating_add(text.len().saturating_mul(ALIAS_BUDGET_PER_BYTE)),
        tabs: TabCheck::new(text),
    };
    for event in Parser::new_from_str_with_options(text, dialect::options()) {
        let (event, span) = event?;
        composer.accept(event, &span)?;
    }
    Ok(composer.documents)
}

struct Composer<'a> {
    documents: Vec<Document>,
    current: Document,
    open: Vec<Collection>,
    anchors: HashMap<usize, Measured>,
    anchor_names: HashSet<String>,
    alias_budget: usize,
    tabs: TabCheck<'a>,
}

/// A finished node, with its size and height once aliases are expanded.
#[derive(Clone)]
struct Measured {
    node: Node,
    size: usize,
    height: usize,
}

/// A list or mapping whose end hasn't been read.
struct Collection {
    content: Content,
    position: Position,
    tag: Tag,
    anchor: usize,
    is_flow: bool,
    is_unsafe: bool,
    size: usize,
    height: usize,
}

enum Content {
    List(Vec<Node>),
    Map(Mapping),
}

impl Composer<'_> {
    fn accept(&mut self, event: Event<'_>, span: &Span) -> Result<(), Error> {
        let position = Position::of_marker(&span.start);
        match event {
            Event::DocumentStart { .. } => self.current.start = position,
            Event::DocumentEnd { .. } => {
                self.documents.push(take(&mut self.current));
                self.anchor_names.clear();
            }
            Event::Scalar { value, style, anchor_id, tag, .. } => {
                self.scalar(&value, &style, Tag::new(tag.as_deref(), span)?, anchor_id, span)?;
            }
            Event::SequenceStart { style, anchor_id, tag, .. } => {
                self.start(
                    Content::List(Vec::new()),
                    style,
                    Tag::new(tag.as_deref(), span)?,
                    anchor_id,
                    span,
                )?;
            }
            Event::MappingStart { style, anchor_id, tag, .. } => {
                let content = Content::Map(Mapping::default());
                self.start(content, style, Tag::new(tag.as_deref(), span)?, anchor_id, span)?;
            }
            Event::SequenceEnd { .. } | Event::MappingEnd { .. } => self.end(span)?,
            Event::Anchor { name, .. } => {
                dialect::check_anchor_name(&name, span)?;
                if !self.anchor_names.insert(name.to_string()) {
                    let error = Error::new(format!("the anchor '{name}' is defined twice"), position);
                    return Err(error.hint("give each anchor a name of its own"));
                }
            }
            Event::Alias { anchor_id, .. } => self.alias(anchor_id, span)?,
            Event::UnresolvedAlias { name, .. } => return Err(dialect::unknown_alias(&name, span)),
            Event::StreamEnd { .. } => self.tabs.pass(span, None, false)?,
            _ => {}
        }
        Ok(())
    }

    fn in_flow(&self) -> bool {
        self.open.last().is_some_and(|parent| parent.is_flow)
    }

    fn in_unsafe(&self) -> bool {
        self.open.last().is_some_and(|parent| parent.is_unsafe)
    }

    fn scalar(
        &mut self,
        text: &str,
        style: &ScalarStyle,
        tag: Tag,
        anchor: usize,
        span: &Span,
    ) -> Result<(), Error> {
        let position = Position::of_marker(&span.start);
        let is_absent = style.is_plain() && span.is_empty();
        let text = if is_absent { "" } else { text };
        if !is_absent {
            self.tabs.pass(span, Some(style), self.in_flow())?;
        }
        let mut data = None;
        if let Some(Collection { content: Content::Map(mapping), .. }) = self.open.last_mut()
            && mapping.expects_key()
        {
            match (tag, style.is_plain(), text) {
                (Tag::Merge, _, _) | (Tag::None, true, "<<") => {
                    mapping.start_merge(position, &mut self.current.duplicate_keys);
                    return Ok(());
                }
                (Tag::None, true, "=") => data = Some(Data::Str(text.into())),
                (Tag::None, true, "") => return Err(Error::new("a key is missing before the `:`", position)),
                _ => {}
            }
        }
        let data = data.map_or_else(|| tag.scalar(text, style.is_plain(), position), Ok)?;
        let node = Node { data, position, is_unsafe: tag == Tag::Unsafe || self.in_unsafe() };
        self.add(Measured { node, size: 1 + text.len() / BYTES_PER_VALUE, height: 0 }, anchor)
    }

    fn start(
        &mut self,
        content: Content,
        style: StructureStyle,
        tag: Tag,
        anchor: usize,
        span: &Span,
    ) -> Result<(), Error> {
        let position = Position::of_marker(&span.start);
        if self.open.len() == MAX_DEPTH {
            return Err(Error::too_deep(position));
        }
        let is_flow = style == StructureStyle::Flow || self.in_flow();
        if is_flow {
            self.tabs.pass(span, None, self.in_flow())?;
        }
        let is_unsafe = tag == Tag::Unsafe || self.in_unsafe();
        self.open.push(Collection { content, position, tag, anchor, is_flow, is_unsafe, size: 1, height: 1 });
        Ok(())
    }

    fn end(&mut self, span: &Span) -> Result<(), Error> {
        let Some(Collection { content, position, tag, anchor, is_flow, is_unsafe, size, height }) =
            self.open.pop()
        else {
            return Ok(());
        };
        if is_flow {
            self.tabs.pass(span, None, true)?;
        }
        let data = match content {
            Content::List(items) => tag.list(items, position)?,
            Content::Map(mapping) => {
                tag.mapping(mapping.finish(&mut self.current.duplicate_keys), position)?
            }
        };
        self.add(Measured { node: Node { data, position, is_unsafe }, size, height }, anchor)
    }

    fn alias(&mut self, anchor: usize, span: &Span) -> Result<(), Error> {
        self.tabs.pass(span, None, self.in_flow())?;
        let position = Position::of_marker(&span.start);
        let Some(mut target) = self.anchors.get(&anchor).cloned() else {
            return Err(Error::new("this alias is inside the value that it refers to", position));
        };
        if self.open.len() + target.height > MAX_DEPTH {
            return Err(Error::too_deep(position));
        }
        self.alias_budget = self.alias_budget.checked_sub(target.size).ok_or_else(|| {
            Error::new("aliases expand to more than a million values", position)
                .hint("keep shared data in one variable, and refer to it with a template")
        })?;
        target.node.is_unsafe |= self.in_unsafe();
        self.add(target, 0)
    }

    fn add(&mut self, value: Measured, anchor: usize) -> Result<(), Error> {
        if anchor != 0 {
            self.anchors.insert(anchor, value.clone());
        }
        let Some(parent) = self.open.last_mut() else {
            self.current.root = value.node;
            return Ok(());
        };
        parent.size += value.size;
        parent.height = parent.height.max(value.height + 1);
        match &mut parent.content {
            Content::List(items) => items.push(value.node),
            Content::Map(mapping) => mapping.push(value.node)?,
        }
        Ok(())
    }
}
