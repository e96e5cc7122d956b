//! A RON syntax tree that keeps each value's position in its file.

use std::sync::Arc;

use crate::rules::fault::Span;

/// A parsed RON value, with its position in the source file.
#[derive(Debug, Clone)]
pub(super) struct RonNode {
    pub span: Span,
    pub value: RonValue,
}

/// The contents of a `RonNode`. A tuple or a struct may have a name before its brackets, as in `Patch(...)`.
#[derive(Debug, Clone)]
pub(super) enum RonValue {
    Bool(bool),
    Integer(i64),
    Float(f64),
    /// A string. It is `None` if it is just what stands between its quotes, as nearly all are.
    Text(Option<Box<str>>),
    /// A bare word: a field's name, or a variant with no data.
    Word,
    /// Shared until it is patched, since a definition is copied to each that is `like` it, and a sprite's rows are many.
    List(Arc<Vec<RonNode>>),
    Map(Vec<(RonNode, RonNode)>),
    Tuple(Option<Box<RonNode>>, Vec<RonNode>),
    Struct(Option<Box<RonNode>>, Vec<(RonNode, RonNode)>),
}

impl RonNode {
    pub(crate) fn fields(&self) -> Option<&[(RonNode, RonNode)]> {
        match &self.value {
            RonValue::Struct(_, fields) => Some(fields),
            RonValue::Tuple(_, items) if items.is_empty() => Some(&[]),
            _ => None,
        }
    }

    pub(crate) fn field(&self, name: &str) -> Option<&RonNode> {
        let mut fields = self.fields()?.iter();
        fields.find(|(key, _)| key.span.text() == name).map(|(_, value)| value)
    }

    pub(crate) fn items(&self) -> Option<&[RonNode]> {
        if let RonValue::List(items) = &self.value { Some(items) } else { None }
    }

    /// The items of a list or of a tuple.
    pub(crate) fn sequence(&self) -> Option<&[RonNode]> {
        if let RonValue::Tuple(_, items) = &self.value { Some(items) } else { self.items() }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        let RonValue::Text(unescaped) = &self.value else { return None };
        let range = &self.span.range;
        unescaped.as_deref().or_else(|| self.span.file.text.get(range.start + 1..range.end - 1))
    }

    /// The word before a tuple's or a struct's brackets, such as `Patch` in `Patch(...)`.
    pub(crate) fn name(&self) -> Option<&RonNode> {
        match &self.value {
            RonValue::Tuple(name, _) | RonValue::Struct(name, _) => name.as_deref(),
            _ => None,
        }
    }

    /// A string's contents, or the source text of any other node.
    pub(crate) fn key(&self) -> &str {
        self.text().unwrap_or(self.span.text())
    }

    pub(crate) fn is_word(&self, word: &str) -> bool {
        matches!(self.value, RonValue::Word) && self.span.text() == word
    }

    /// Whether the two nodes are the same map key, however each is written.
    pub(crate) fn same_key(&self, other: &Self) -> bool {
        if let Some((own, others)) = self.sequence().zip(other.sequence()) {
            return own.len() == others.len() && own.iter().zip(others).all(|(a, b)| a.same_key(b));
        }
        match (&self.value, &other.value) {
            (RonValue::Integer(own), RonValue::Integer(other)) => own == other,
            _ => self.key() == other.key(),
        }
    }

    /// A list's or a tuple's items, or a map's or a struct's keys and values.
    fn children(&self) -> impl DoubleEndedIterator<Item = &RonNode> {
        let (items, pairs): (&[RonNode], &[(RonNode, RonNode)]) = match &self.value {
            RonValue::List(items) => (items, &[]),
            RonValue::Tuple(_, items) => (items, &[]),
            RonValue::Map(pairs) | RonValue::Struct(_, pairs) => (&[], pairs),
            _ => (&[], &[]),
        };
        items.iter().chain(pairs.iter().flat_map(|(key, value)| [key, value]))
    }

    /// Like `children`, but without the keys.
    pub(crate) fn children_mut(&mut self) -> impl Iterator<Item = &mut RonNode> {
        let (items, pairs): (&mut [RonNode], &mut [(RonNode, RonNode)]) = match &mut self.value {
            RonValue::List(items) => (Arc::make_mut(items).as_mut_slice(), &mut []),
            RonValue::Tuple(_, items) => (items, &mut []),
            RonValue::Map(pairs) | RonValue::Struct(_, pairs) => (&mut [], pairs),
            _ => (&mut [], &mut []),
        };
        items.iter_mut().chain(pairs.iter_mut().map(|(_, value)| value))
    }

    /// This node and every node inside it, in source order.
    pub(crate) fn descendants(&self) -> impl Iterator<Item = &RonNode> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children().rev());
            Some(node)
        })
    }

    /// Roughly what this tree costs to copy and deserialise, counted in values.
    pub(crate) fn weight(&self) -> usize {
        let own = if let RonValue::Text(_) = self.value { self.span.range.len() / 32 } else { 0 };
        self.children().fold(1 + own, |sum, child| sum + child.weight())
    }

    /// A string or bare word in this tree that reads `wanted`: the first from the latest pack.
    pub(crate) fn search(&self, wanted: &str) -> Option<&RonNode> {
        let found = self.descendants().filter(|node| node.key() == wanted);
        found.min_by_key(|node| std::cmp::Reverse(node.span.file.layer))
    }

    /// Removes the smallest list item or field that contains `span`, and returns its parent's span.
    pub(crate) fn cut(&mut self, span: &Span) -> Option<Span> {
        let inner = self.children_mut().find_map(|child| child.cut(span));
        let holds = |node: &RonNode| node.span.contains(span);
        inner.or_else(|| {
            match &mut self.value {
                RonValue::List(items) => {
                    let at = items.iter().position(holds)?;
                    Arc::make_mut(items).remove(at);
                }
                RonValue::Map(pairs) | RonValue::Struct(_, pairs) => {
                    pairs.remove(pairs.iter().position(|(key, value)| holds(key) || holds(value))?);
                }
                _ => return None,
            }
            Some(self.span.clone())
        })
    }
}
