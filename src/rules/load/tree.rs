//! RON as a tree that remembers where each value stood.

use crate::rules::fault::Span;

#[derive(Debug, Clone)]
pub(super) struct Node {
    pub span: Span,
    pub value: Value,
}

#[derive(Debug, Clone)]
pub(super) enum Value {
    Bool(bool),
    Integer(i64),
    Float(f64),
    Text(String),
    /// A bare word: a field's name, or a variant with no data.
    Word,
    List(Vec<Node>),
    Map(Vec<(Node, Node)>),
    Tuple(Option<Box<Node>>, Vec<Node>),
    Struct(Option<Box<Node>>, Vec<(Node, Node)>),
}

impl Node {
    pub fn fields(&self) -> Option<&[(Node, Node)]> {
        match &self.value {
            Value::Struct(_, fields) => Some(fields),
            Value::Tuple(_, items) if items.is_empty() => Some(&[]),
            _ => None,
        }
    }

    pub fn field(&self, name: &str) -> Option<&Node> {
        let mut fields = self.fields()?.iter();
        fields.find(|(key, _)| key.span.text() == name).map(|(_, value)| value)
    }

    pub fn items(&self) -> Option<&[Node]> {
        if let Value::List(items) = &self.value { Some(items) } else { None }
    }

    pub fn text(&self) -> Option<&str> {
        if let Value::Text(text) = &self.value { Some(text) } else { None }
    }

    /// The word before its brackets.
    pub fn name(&self) -> Option<&Node> {
        match &self.value {
            Value::Tuple(name, _) | Value::Struct(name, _) => name.as_deref(),
            _ => None,
        }
    }

    /// A string's contents, or else whatever is written.
    pub fn key(&self) -> &str {
        self.text().unwrap_or(self.span.text())
    }

    pub fn is_word(&self, word: &str) -> bool {
        matches!(self.value, Value::Word) && self.span.text() == word
    }

    /// Whether both are one key of a map, however each is written.
    pub fn same_key(&self, other: &Self) -> bool {
        match (&self.value, &other.value) {
            (
                Value::Tuple(_, own) | Value::List(own),
                Value::Tuple(_, others) | Value::List(others),
            ) => own.len() == others.len() && own.iter().zip(others).all(|(a, b)| a.same_key(b)),
            (Value::Integer(own), Value::Integer(other)) => own == other,
            _ => self.key() == other.key(),
        }
    }

    /// Its items, or its keys and values.
    fn children(&self) -> impl DoubleEndedIterator<Item = &Node> {
        let (items, pairs): (&[Node], &[(Node, Node)]) = match &self.value {
            Value::List(items) | Value::Tuple(_, items) => (items, &[]),
            Value::Map(pairs) | Value::Struct(_, pairs) => (&[], pairs),
            _ => (&[], &[]),
        };
        items.iter().chain(pairs.iter().flat_map(|(key, value)| [key, value]))
    }

    /// Its items or values.
    pub fn children_mut(&mut self) -> impl Iterator<Item = &mut Node> {
        let (items, pairs): (&mut [Node], &mut [(Node, Node)]) = match &mut self.value {
            Value::List(items) | Value::Tuple(_, items) => (items, &mut []),
            Value::Map(pairs) | Value::Struct(_, pairs) => (&mut [], pairs),
            _ => (&mut [], &mut []),
        };
        items.iter_mut().chain(pairs.iter_mut().map(|(_, value)| value))
    }

    /// Itself and all within it, as they are written.
    pub fn descendants(&self) -> impl Iterator<Item = &Node> {
        let mut pending = vec![self];
        std::iter::from_fn(move || {
            let node = pending.pop()?;
            pending.extend(node.children().rev());
            Some(node)
        })
    }

    /// Roughly what it costs to copy and read, in values.
    pub fn weight(&self) -> usize {
        self.descendants().map(|node| 1 + node.text().map_or(0, str::len) / 32).sum()
    }

    /// A string or bare word in this tree that reads `wanted`: the first from the latest pack.
    pub fn search(&self, wanted: &str) -> Option<&Node> {
        let found = self.descendants().filter(|node| node.key() == wanted);
        found.min_by_key(|node| std::cmp::Reverse(node.span.file.layer))
    }

    /// Takes out the smallest item or field that holds `span`, and returns the place that it was in.
    pub fn cut(&mut self, span: &Span) -> Option<Span> {
        let inner = self.children_mut().find_map(|child| child.cut(span));
        let holds = |node: &Node| node.span.contains(span);
        inner.or_else(|| {
            match &mut self.value {
                Value::List(items) => drop(items.remove(items.iter().position(holds)?)),
                Value::Map(pairs) | Value::Struct(_, pairs) => {
                    pairs.remove(pairs.iter().position(|(key, value)| holds(key) || holds(value))?);
                }
                _ => return None,
            }
            Some(self.span.clone())
        })
    }
}
