//! Reloads the rules when their files change or a pack is switched, in the background so that no frame waits.

use std::sync::Arc;

use bevy::{
    prelude::*,
    tasks::{AsyncComputeTaskPool, Task, futures::check_ready},
    winit::{EventLoopProxyWrapper, WinitUserEvent},
};

use super::dropped_files::{take_dropped_games, take_dropped_packs};
use crate::{
    game::{GameSystems, Rulebook, rule_reload::NextRules, storage::Storage},
    rules::{Faults, Rules, load::Reloader},
    view::{
        intent::PackCommand,
        screen::Screen,
        state::{FaultBanner, LoadRequest, Notices, PackSelection},
        system_order::ViewSystems,
    },
};

pub(super) fn plugin(app: &mut App) {
    let event_loop =
        app.world().get_resource::<EventLoopProxyWrapper>().map(|proxy| (**proxy).clone());
    let wake_the_window = Arc::new(move || {
        event_loop.as_ref().map(|it| it.send_event(WinitUserEvent::WakeUp));
    });
    let reloader = Reloader::new(app.world().resource::<Rulebook>(), wake_the_window);
    let reload = (finish_reload, start_reload).chain().run_if(not(in_state(Screen::Replay)));
    app.insert_resource(HotReload { reloader: Some(reloader), task: None, request: None })
        .add_message::<PackCommand>()
        .add_message::<FileDragAndDrop>()
        .add_systems(
            Update,
            (
                take_dropped_games.run_if(resource_exists::<Storage>),
                take_dropped_packs,
                switch_packs,
                reload,
            )
                .chain()
                .after(ViewSystems::Decide)
                .before(GameSystems),
        );
}

/// Reloads in the background, one at a time.
#[derive(Resource)]
pub(crate) struct HotReload {
    /// Absent while `task` has it.
    reloader: Option<Reloader>,
    task: Option<Task<(Reloader, Option<Result<Rules, Faults>>)>>,
    /// What set `task` going, if a changed file did not.
    request: Option<LoadRequest>,
}

impl HotReload {
    pub(crate) fn is_loading(&self) -> bool {
        self.task.is_some()
    }
}

fn switch_packs(
    mut requests: MessageReader<PackCommand>,
    mut selection: ResMut<PackSelection>,
    mut commands: Commands,
) {
    for switch in requests.read().filter_map(|request| selection.obey(request)) {
        commands.trigger(switch);
    }
}

fn start_reload(mut hot: ResMut<HotReload>, mut selection: ResMut<PackSelection>) {
    let is_asked = selection.load_request.is_some();
    let Some(mut reloader) = hot.reloader.take_if(|it| is_asked || it.may_be_stale()) else {
        return;
    };
    let packs = selection.packs.clone();
    hot.request = selection.load_request.take();
    hot.task = Some(AsyncComputeTaskPool::get().spawn(async move {
        let loaded = reloader.reload(&packs, is_asked);
        (reloader, loaded)
    }));
}

fn finish_reload(
    in_force: Res<Rulebook>,
    mut hot: ResMut<HotReload>,
    mut next: ResMut<NextRules>,
    mut selection: ResMut<PackSelection>,
    mut banner: ResMut<FaultBanner>,
    mut notices: ResMut<Notices>,
) {
    let Some((reloader, loaded)) = hot.task.as_mut().and_then(check_ready) else { return };
    (hot.reloader, hot.task) = (Some(reloader), None);
    match loaded {
        // The packs were switched meanwhile, so these rules are not the ones wanted.
        _ if selection.load_request.is_some() => {}
        Some(Ok(rules)) => {
            selection.clashes = rules.warnings().to_vec();
            if hot.request != Some(LoadRequest::CatchUp)
                || rules.fingerprint != in_force.fingerprint
            {
                next.set(rules);
            }
            banner.show_reload(None, &mut notices);
        }
        Some(Err(faults)) => {
            warn!("the rules were not reloaded:\n{faults}");
            banner.show_reload(Some(faults), &mut notices);
        }
        None => {}
    }
}
