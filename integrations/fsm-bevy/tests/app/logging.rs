//! The debug log.

use std::collections::HashSet;
use std::sync::Mutex;
use std::thread::{self, ThreadId};

use bevy_app::TaskPoolPlugin;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_time::TimePlugin;
use fsm_bevy::{Agent, FsmPlugin};

use crate::game::{Dog, Game, Sheep, State};

struct Log(Mutex<Vec<(ThreadId, String)>>);

static LOG: Log = Log(Mutex::new(Vec::new()));

impl log::Log for Log {
    fn enabled(&self, metadata: &log::Metadata) -> bool {
        metadata.target().starts_with("fsm")
    }

    fn log(&self, record: &log::Record) {
        if self.enabled(record.metadata()) {
            let line = (thread::current().id(), record.args().to_string());
            self.0.lock().unwrap().push(line);
        }
    }

    fn flush(&self) {}
}

fn logged_game() -> Game {
    // Only the first test to get here succeeds, which is enough.
    _ = log::set_logger(&LOG);
    log::set_max_level(log::LevelFilter::Debug);
    Game::new()
}

fn lines_about(name: &str) -> Vec<(ThreadId, String)> {
    let (log, quoted) = (LOG.0.lock().unwrap(), format!("\"{name}\""));
    let lines = log.iter().filter(|(_, line)| line.contains(&quoted));
    lines.cloned().collect()
}

#[test]
fn the_log_has_the_entitys_name() {
    let mut game = logged_game();
    let sheep = game.spawn::<Sheep>(Name::new("Bramble"));
    game.sheep(sheep).force_state(State::CalmDoze);
    game.sheep(sheep).fire_sees_wolf();
    game.world().entity_mut(sheep).insert(Name::new("Thistle"));
    game.run(1);
    game.world().despawn(sheep);

    let (old, new) = (lines_about("Bramble"), lines_about("Thistle"));
    assert_eq!((old.len(), new.len()), (2, 2), "{old:?} {new:?}");
    assert!(old[1].1.contains("-> Calm.Doze by force_state"), "{old:?}");
    assert!(
        new[0].1.contains("Calm.Doze -> Run when seesWolf"),
        "{new:?}"
    );
    assert!(new[1].1.contains("stops in Run"), "{new:?}");
}

#[test]
fn agents_update_on_several_threads() {
    let mut threads = HashSet::new();
    // Which thread takes a batch is up to the system, so one update may well use only one.
    for round in 0..100 {
        let mut game = logged_game();
        let name = format!("Flock {round}");
        for _ in 0..2000 {
            game.spawn::<Sheep>(Name::new(name.clone()));
        }
        game.run(1);
        threads = lines_about(&name).into_iter().map(|(id, _)| id).collect();
        if threads.len() > 1 {
            break;
        }
    }
    assert!(threads.len() > 1);
}

/// Runs `play`, and returns all the warnings so far.
fn warnings(play: impl FnOnce(&mut App)) -> Vec<String> {
    logged_game();
    play(App::new().add_plugins(TaskPoolPlugin::default()));
    let log = LOG.0.lock().unwrap();
    let is_warning = |line: &&(ThreadId, String)| line.1.contains("will not update");
    log.iter()
        .filter(is_warning)
        .map(|it| it.1.clone())
        .collect()
}

#[test]
fn each_forgotten_plugin_is_warned_of_once() {
    let spawn = |mut commands: Commands| _ = commands.spawn(Agent::<Sheep>::default());
    let late_but_there = warnings(|app| {
        app.world_mut().spawn(Agent::<Sheep>::default());
        app.add_plugins((TimePlugin, FsmPlugin::<Sheep>::new()))
            .update();
    });
    assert_eq!(late_but_there, [""; 0]);

    warnings(|app| (0..3).for_each(|_| app.add_systems(Update, spawn).update()));
    warnings(|app| {
        app.world_mut()
            .spawn_batch([(); 2].map(|()| Agent::<Dog>::default()));
        (0..3).for_each(|_| app.update());
    });
    let all = warnings(|app| {
        app.add_plugins(FsmPlugin::<Sheep>::new().in_schedule(Update));
        (0..3).for_each(|_| app.update());
    });
    let causes = [
        "FsmPlugin::<machines::sheep::Machine>",
        "FsmPlugin::<machines::dog::Machine>",
        "TimePlugin",
    ];
    assert!(
        all.len() == 3
            && all
                .iter()
                .zip(causes)
                .all(|(line, cause)| line.contains(cause)),
        "{all:#?}"
    );
}
