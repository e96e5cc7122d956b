//! Puts a rule's question to the player, or asks for the square at which a verb is aimed.

use bevy::prelude::*;

use crate::{
    game::{
        actions::{Action, Answer, Prompt},
        agenda::{Agenda, CallSystem, PausedRule, Task},
        events::{GameEvent, HeroNarrator},
        grid::distance,
        world::{Rulebook, Sight},
    },
    rules::{
        Reply, Tone,
        defs::Label,
        eval::{ExprEvaluator, Offer},
        text::capitalised,
    },
};

pub(super) fn put_question(world: &mut World, paused: Box<PausedRule>) {
    let prompt = world.call(prompt_for, &paused);
    let mut agenda = world.resource_mut::<Agenda>();
    agenda.prompt = Some(prompt.clone());
    agenda.then(Task::Ask(paused));
    world.write_message(GameEvent::Asked(prompt));
}

fn prompt_for(
    InRef(paused): InRef<PausedRule>,
    rules: Res<Rulebook>,
    sight: Res<Sight>,
    mut narrator: HeroNarrator,
) -> Prompt {
    let question = &paused.so_far.question;
    let Offer::Square(when) = &question.offer else { return Prompt::Question(question.clone()) };
    let hero = narrator.hero().square;
    let fits = |&square: &IVec2| {
        let mut facts = paused.facts.clone();
        facts.point_at(square - hero);
        ExprEvaluator::peek(&rules, facts, when) != 0
    };
    narrator.emit(GameEvent::Said(question.text.clone(), Tone::Neutral));
    let squares: Vec<_> = sight.seen.iter().filter(fits).collect();
    // An empty list would allow any square. The rule takes the hero's own as backing out.
    Prompt::Square(if squares.is_empty() { vec![hero] } else { squares })
}

/// What `answer` means to the rule that waits for it.
pub(super) fn reply_in(In(answer): In<Answer>, narrator: HeroNarrator) -> Reply {
    match answer {
        Answer::Reply(reply) => reply,
        Answer::Square(square) => Reply::Square(square - narrator.hero().square),
        _ => Reply::Declined,
    }
}

pub(super) fn ask_for_target(
    In(action): In<Action>,
    rules: Res<Rulebook>,
    sight: Res<Sight>,
    mut agenda: ResMut<Agenda>,
    mut narrator: HeroNarrator,
) {
    let (hero, reach) = (narrator.hero().square, rules.reach_of(action.verb));
    let squares = sight.seen.iter().filter(|&at| distance(at, hero) <= reach).collect();
    let prompt = Prompt::Target(action, squares);
    let question = match action.item {
        Some(_) => rules.label_with(Label::VerbWhere, &[&capitalised(rules.name_of(action.verb))]),
        None => rules.prompt_for(action.verb, Label::VerbWhere),
    };
    narrator.emit(GameEvent::Said(question, Tone::Great));
    agenda.prompt = Some(prompt.clone());
    narrator.emit(GameEvent::Asked(prompt));
}
