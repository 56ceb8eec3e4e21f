//! What an inspector does.

use bevy_ecs::prelude::*;
use bevy_reflect::{FromReflect, GetPath, PartialReflect, Reflect};
use fsm_bevy::{Agent, FsmPlugin};
use machines::{candle, editable};

use crate::game::{Game, Sheep, State};

/// Finds a component by its type's name alone.
fn inspect<T>(
    game: &mut Game,
    entity: Entity,
    name: &str,
    look: impl FnOnce(&mut dyn Reflect) -> T,
) -> T {
    let registry = game.world().resource::<AppTypeRegistry>().clone();
    let registry = registry.read();
    let component = registry
        .get_with_short_type_path(name)
        .unwrap()
        .data::<ReflectComponent>()
        .unwrap();
    look(
        &mut *component
            .reflect_mut(game.world().entity_mut(entity))
            .unwrap(),
    )
}

#[test]
fn the_plugin_registers_its_types_under_paths_that_hot_reload_does_not_change() {
    let mut game = Game::new();
    game.0
        .add_plugins(FsmPlugin::<editable::dog::Machine>::new());
    let registry = game.world().resource::<AppTypeRegistry>().read();
    for path in [
        "fsm_bevy::Agent<machines::sheep::Machine>",
        "fsm_bevy::Agent<machines::editable::dog::Machine>",
        "machines::sheep::State",
        "machines::editable::dog::State",
        "machines::sheep::Params",
        "fsm_bevy::Channel",
        "fsm_bevy::Census",
    ] {
        assert!(registry.get_with_type_path(path).is_some(), "{path}");
    }
}

#[test]
fn parameters_are_shown_as_they_change_and_can_be_edited() {
    let mut game = Game::new();
    game.0.add_plugins(FsmPlugin::<candle::Machine>::new());
    let (candle, name) = (game.spawn::<candle::Machine>(()), "Agent<candle::Machine>");
    let wax = |game: &mut Game| {
        inspect(game, candle, name, |it| {
            *it.path::<f32>("params.wax").unwrap()
        })
    };
    assert_eq!(wax(&mut game), 1.0);
    game.run(70);
    assert_eq!(wax(&mut game), 0.0);

    inspect(&mut game, candle, name, |it| {
        *it.path_mut("params.wax").unwrap() = 5.0_f32;
        *it.path_mut("params.scent").unwrap() = candle::values::Scent::Pine;
    });
    // Its bounds hold, and the edit shows at once.
    let params = game.agent::<candle::Machine>(candle).params();
    assert_eq!(
        (params.wax, params.scent),
        (1.0, candle::values::Scent::Pine)
    );
    game.run(1);
    assert_eq!(
        game.agent::<candle::Machine>(candle).state(),
        candle::State::Lit
    );
}

#[test]
fn editing_the_state_forces_it() {
    let mut game = Game::new();
    let sheep = game.spawn::<Sheep>(());
    game.run(1);
    inspect(&mut game, sheep, "Agent<sheep::Machine>", |it| {
        *it.path_mut("state").unwrap() = State::Run
    });
    assert!(game.run(1).last().unwrap().entered(State::Run));
}

#[test]
fn a_dynamic_copy_has_the_whole_machine() {
    let mut game = Game::new();
    let sheep = game.spawn::<Sheep>(());
    game.run(100);
    let copy = game.sheep(sheep).to_dynamic().unwrap();
    assert_eq!(
        *Agent::<Sheep>::from_reflect(&*copy).unwrap(),
        **game.sheep(sheep)
    );
}
