//! Turns an expression's text into a [`Term`], by precedence climbing.

use std::{ops::Range, str::FromStr};

use super::{
    expr::{ExprError, Operator, Predicate, Term},
    item::Beatitude,
    rule::FormulaDef,
    variable::{ItemRole, LocalVariable, Var},
    verb::VerbDef,
};
use crate::rules::{
    fault::Fault,
    id::{Id, Kind},
};

/// Bounds the depth of a term, and so the stack that parses and evaluates it.
const MAX_TOKENS: usize = 300;
pub(crate) const FUNCTIONS: &[&str] = &[
    "feature.is",
    "min",
    "max",
    "pow",
    "chance",
    "if",
    "dice",
    "has",
    "carries",
    "exists",
    "role",
    "sees",
    "watched_by",
    "item.is",
    "item.has",
    "with.is",
    "with.has",
    "foe.has",
    "item.in",
    "with.in",
    "wears",
    "carries_blessed",
    "carries_cursed",
    "innate",
    "wearing",
    "room_for",
    "chose",
    "form.is",
    "form.has",
    "foe.is",
    "foe.resists",
    "floor.is",
    "terrain.is",
    "doing",
];

/// The kind and byte range of each id that an expression names, so that the loader can check that it exists.
type Mentions = Vec<(&'static str, Range<usize>)>;

pub(super) fn parse(text: &str) -> Result<(Term, Mentions), ExprError> {
    let tokens = tokenise(text);
    if tokens.len() > MAX_TOKENS {
        let fault = Fault::new(format!("an expression has at most {MAX_TOKENS} parts"));
        return Err((fault, 0..text.len()));
    }
    let mut parser = Parser { text, tokens, next: 0, mentions: Vec::new() };
    let term = parser.expression(0)?;
    match parser.peek() {
        "" => Ok((term, parser.mentions)),
        _ => Err(parser.expected("an operator")),
    }
}

fn is_word_char(c: char) -> bool {
    c.is_alphanumeric() || matches!(c, '_' | '.' | '$' | '@')
}

fn tokenise(text: &str) -> Vec<Range<usize>> {
    let mut tokens = Vec::new();
    let mut rest = text.trim_start();
    while let Some(first) = rest.chars().next() {
        let length = if is_word_char(first) {
            rest.find(|c| !is_word_char(c)).unwrap_or(rest.len())
        } else if ["==", "!=", "<=", ">=", "&&", "||"].iter().any(|pair| rest.starts_with(pair)) {
            2
        } else {
            first.len_utf8()
        };
        let start = text.len() - rest.len();
        tokens.push(start..start + length);
        rest = rest[length..].trim_start();
    }
    tokens
}

/// The precedence of `not`, which binds tighter than `and` and looser than a comparison.
const NOT: u8 = 3;
const COMPARE: u8 = 4;
const NEGATE: u8 = 7;

fn precedence(operator: Operator) -> Option<u8> {
    use Operator::*;
    match operator {
        Or => Some(1),
        And => Some(2),
        Equal | Unequal | AtMost | AtLeast | Below | Above => Some(COMPARE),
        Plus | Minus => Some(5),
        Times | Over | Remainder => Some(6),
        Min | Max | Power | Chance => None,
    }
}

fn binary(operator: Operator, left: Term, right: Term) -> Term {
    Term::Binary(operator, Box::new([left, right]))
}

/// The state of parsing one expression: its tokens, the position reached and the ids met so far.
struct Parser<'a> {
    text: &'a str,
    tokens: Vec<Range<usize>>,
    next: usize,
    mentions: Mentions,
}

impl<'a> Parser<'a> {
    fn range(&self) -> Range<usize> {
        self.tokens.get(self.next).cloned().unwrap_or(self.text.len()..self.text.len())
    }

    /// The next token, or an empty string at the end.
    fn peek(&self) -> &'a str {
        &self.text[self.range()]
    }

    fn take(&mut self, token: &str) -> bool {
        let found = self.peek() == token;
        self.next += usize::from(found);
        found
    }

    fn require(&mut self, token: &str) -> Result<(), ExprError> {
        if self.take(token) { Ok(()) } else { Err(self.expected(&format!("`{token}`"))) }
    }

    fn expected(&self, what: &str) -> ExprError {
        let fault = Fault::new(match self.peek() {
            "" => format!("expected {what}, but the expression ends"),
            found => format!("expected {what}, found `{found}`"),
        });
        let spellings = [
            ("×", "*"),
            ("−", "-"),
            ("–", "-"),
            ("&&", "and"),
            ("||", "or"),
            ("!", "not"),
            ("=", "=="),
        ];
        let meant = spellings.iter().find(|(found, _)| *found == self.peek());
        (fault.help(meant.map(|(_, word)| format!("did you mean `{word}`?"))), self.range())
    }

    fn expression(&mut self, floor: u8) -> Result<Term, ExprError> {
        let (mut left, mut has_compared) = (self.operand()?, false);
        while let Some(operator) = Operator::from_str(self.peek()).ok()
            && let Some(level) = precedence(operator).filter(|&level| level > floor)
        {
            // `1 < xl < 5` would compare 0 or 1 with 5, and so always hold.
            if level == COMPARE && has_compared {
                let help = "write `a < b and b < c`; or, to compare a truth, `(a < b) == c`";
                let fault = Fault::new("comparisons cannot be chained").help(help.to_owned());
                return Err((fault, self.range()));
            }
            has_compared = level == COMPARE;
            self.next += 1;
            left = binary(operator, left, self.expression(level)?);
        }
        Ok(left)
    }

    fn operand(&mut self) -> Result<Term, ExprError> {
        if self.take("not") {
            return Ok(binary(Operator::Equal, self.expression(NOT)?, Term::Number(0)));
        }
        if self.take("-") {
            return Ok(match self.expression(NEGATE)? {
                Term::Number(value) => Term::Number(-value),
                term => binary(Operator::Minus, Term::Number(0), term),
            });
        }
        if self.peek() == "(" {
            let [inner] = self.arguments()?;
            return Ok(inner);
        }
        let (word, range) = (self.peek(), self.range());
        if !word.starts_with(is_word_char) {
            return Err(self.expected("a number, dice or a variable"));
        }
        self.next += 1;
        self.word(word, range)
    }

    fn word(&mut self, word: &str, range: Range<usize>) -> Result<Term, ExprError> {
        let digits = |text: &str| text.bytes().all(|byte| byte.is_ascii_digit());
        let number = |text: &str| match text.parse() {
            Ok(value) => Ok(Term::Number(value)),
            Err(_) => Err((Fault::new("this number is too large"), range.clone())),
        };
        if digits(word) {
            return number(word);
        }
        if let Some((count, sides)) = word.split_once(['d', 'D'])
            && digits(count)
            && digits(sides)
        {
            let count = if count.is_empty() { Term::Number(1) } else { number(count)? };
            let [sides] = if sides.is_empty() { self.arguments()? } else { [number(sides)?] };
            if sides == Term::Number(0) {
                return Err((Fault::new("a die needs at least one side"), range));
            }
            return Ok(Term::Dice(Box::new([count, sides])));
        }
        if let Some(formula) = word.strip_prefix('@') {
            self.mentions.push((FormulaDef::KIND, range.start + 1..range.end));
            return Ok(Term::Formula(Id::new(formula)));
        }
        if self.peek() == "(" {
            return self.call(word, range);
        }
        if let Ok(truth) = word.parse::<bool>() {
            return Ok(Term::Number(truth.into()));
        }
        let unknown = || (Var::unknown(word, Var::names()), range.clone());
        let var = Var::from_name(word).ok_or_else(unknown)?;
        match var {
            Var::Local(name) => self
                .mentions
                .push((LocalVariable::KIND, range.end - name.as_str().len()..range.end)),
            Var::Counter(..) => self.mentions.push((Var::COUNTER_KIND, range)),
            _ => {}
        }
        Ok(Term::Var(var))
    }

    fn call(&mut self, function: &str, range: Range<usize>) -> Result<Term, ExprError> {
        if let Some(operator) =
            Operator::from_str(function).ok().filter(|&op| precedence(op).is_none())
        {
            return Ok(Term::Binary(operator, Box::new(self.arguments()?)));
        }
        Ok(Term::Test(match function {
            "if" => return Ok(Term::If(Box::new(self.arguments()?))),
            "dice" => return Ok(Term::Dice(Box::new(self.arguments()?))),
            "has" => Predicate::Has(self.id()?),
            "wears" => Predicate::Wears(self.id()?),
            "item.in" => Predicate::ItemIn(ItemRole::Item, self.id()?),
            "with.in" => Predicate::ItemIn(ItemRole::With, self.id()?),
            "feature.is" => Predicate::FeatureIs(self.id()?),
            "carries" => Predicate::Carries(self.id()?, None),
            "carries_blessed" => Predicate::Carries(self.id()?, Some(Beatitude::Blessed)),
            "carries_cursed" => Predicate::Carries(self.id()?, Some(Beatitude::Cursed)),
            "innate" => Predicate::Innate(self.id()?),
            "wearing" => Predicate::Wearing(self.id()?),
            "room_for" => Predicate::RoomFor(self.id()?),
            "chose" => Predicate::Chose(self.id()?),
            "form.is" => Predicate::FormIs(self.id()?),
            "form.has" => Predicate::FormHas(self.id()?),
            "foe.is" => Predicate::FoeIs(self.id()?),
            "foe.resists" => Predicate::FoeResists(self.id()?),
            "exists" => Predicate::Exists(self.id()?),
            "role" => Predicate::Role(self.id()?),
            "sees" => Predicate::Sees(self.id()?),
            "watched_by" => Predicate::WatchedBy(self.id()?),
            "item.is" => Predicate::ItemIs(ItemRole::Item, self.id()?),
            "item.has" => Predicate::ItemHas(ItemRole::Item, self.id()?),
            "with.is" => Predicate::ItemIs(ItemRole::With, self.id()?),
            "with.has" => Predicate::ItemHas(ItemRole::With, self.id()?),
            "floor.is" => Predicate::FloorIs(self.id()?),
            "terrain.is" => Predicate::TerrainIs(self.id()?),
            "doing" => Predicate::Doing(self.id::<VerbDef>()?),
            "foe.has" => Predicate::FoeHas(self.id()?),
            _ => return Err((Fault::unknown("function", function, FUNCTIONS), range)),
        }))
    }

    fn arguments<const N: usize>(&mut self) -> Result<[Term; N], ExprError> {
        let mut arguments = [const { Term::Number(0) }; N];
        for (index, argument) in arguments.iter_mut().enumerate() {
            self.require(if index == 0 { "(" } else { "," })?;
            *argument = self.expression(0)?;
        }
        self.require(")")?;
        Ok(arguments)
    }

    fn id<T: Kind>(&mut self) -> Result<Id<T>, ExprError> {
        self.require("(")?;
        if !self.peek().starts_with(is_word_char) {
            return Err(self.expected(&format!("the id of the {}", T::KIND)));
        }
        let id = Id::new(self.peek());
        self.mentions.push((T::KIND, self.range()));
        self.next += 1;
        self.require(")")?;
        Ok(id)
    }
}
