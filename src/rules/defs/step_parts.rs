//! The expressions, texts and variables that a step holds, for code that reads a rule without running it.

use super::{
    ask::Wanted,
    expr::Expr,
    step::Step,
    template::{Template, TemplatePiece},
    variable::Var,
};

impl Step {
    /// Its own expressions, and those of its rows or options, but not those of the steps within it.
    pub(crate) fn exprs(&self) -> Vec<&Expr> {
        use Step::*;
        match self {
            If { when: expr, .. }
            | Tally(_, expr)
            | Set(_, expr)
            | Add(_, expr)
            | Damage(expr)
            | Soften(expr)
            | Lose(_, expr)
            | Raise(expr)
            | GrantFor(_, expr)
            | Polymorph { choose: expr, .. }
            | Teleport { choose: expr, .. }
            | Jump { when: expr, .. }
            | Search { when: expr, .. }
            | Beam { damage: expr, .. }
            | OneCarried { when: expr, .. }
            | Summon { count: expr, .. }
            | Detect { turns: expr, .. }
            | Scry { turns: expr, .. }
            | Frighten { turns: expr, .. }
            | Hurt(expr) => vec![expr],
            Flood(flood) => vec![&flood.when],
            Place { x, y, .. } => vec![x, y],
            Ask(ask) => match &ask.wanted {
                Wanted::Options(options) => {
                    let draws = options.iter().flat_map(|it| &it.items).map(|it| &it.draw);
                    options.iter().map(|it| &it.when).chain(draws).collect()
                }
                Wanted::Number(least, most) => vec![least, most],
                Wanted::Item(when) | Wanted::With(when) | Wanted::Square(when) => vec![when],
            },
            _ => self.rows().iter().flat_map(|row| row.when.iter().chain([&row.weight])).collect(),
        }
    }

    /// Its texts, apart from those of its report.
    pub(crate) fn texts(&self) -> Vec<&Template> {
        use Step::*;
        match self {
            Refuse(text)
            | Say(text)
            | Warn(text)
            | Blame(text)
            | Bestow(_, text)
            | Absorb(text) => vec![text],
            See(seen, unseen) => vec![seen, unseen],
            Ask(ask) => ask.options().iter().flat_map(|it| &it.text).chain([&ask.text]).collect(),
            _ => Vec::new(),
        }
    }

    /// All its texts, its report's included.
    pub(crate) fn all_texts(&self) -> impl Iterator<Item = &Template> {
        let reported =
            self.report().into_iter().flat_map(|it| it.say.iter().chain(it.unseen.as_deref()));
        self.texts().into_iter().chain(reported)
    }

    pub(crate) fn text_pieces(&self) -> impl Iterator<Item = &TemplatePiece> {
        self.all_texts().flat_map(|text| &text.0)
    }

    /// The variables that it sets, or names in a text.
    pub(crate) fn bare_variables(&self) -> impl Iterator<Item = Var> {
        let named = self.text_pieces().filter_map(TemplatePiece::variable);
        named.chain(self.assigns())
    }

    pub(crate) fn assigns(&self) -> Option<Var> {
        if let Self::Set(var, _) | Self::Add(var, _) = self { Some(*var) } else { None }
    }
}
