//! Saves a whole world through reflection, loads it into a new app, and shows that both go on alike.
//!
//! Run it from `integrations/` with `cargo run --example save`. Bevy's `DynamicWorld` does the same
//! work as `save` and `load` here, which stand in for it to keep the example's build small.

use bevy_app::TaskPoolPlugin;
use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use bevy_reflect::serde::{ReflectDeserializer, ReflectSerializer};
use bevy_reflect::{Reflect, TypeRegistry};
use bevy_time::{TimePlugin, TimeUpdateStrategy};
use fsm_bevy::{Agent, Census, Channel, FsmPlugin, FsmSystems};
use machines::sheep;
use serde::de::DeserializeSeed;

type Sheep = Agent<sheep::Machine>;
/// The census, and then the components of each entity, as RON.
type Save = (Census, Vec<Vec<String>>);

#[derive(Component, Reflect, Default)]
#[reflect(Component)]
struct Wandering {
    steps: u32,
}

fn game() -> App {
    let sheep = FsmPlugin::<sheep::Machine>::new().mark::<Wandering>(sheep::State::CalmWander);
    let wander =
        |mut flock: Query<&mut Wandering>| flock.iter_mut().for_each(|mut it| it.steps += 1);
    let mut app = App::new();
    app.add_plugins((TaskPoolPlugin::default(), TimePlugin, sheep))
        .register_type::<Name>()
        .register_type::<Wandering>()
        .insert_resource(TimeUpdateStrategy::FixedTimesteps(1))
        .add_systems(FixedUpdate, wander.after(FsmSystems))
        .update();
    app
}

fn save(world: &mut World) -> Result<String> {
    let mut named = world.query_filtered::<EntityRef, With<Name>>();
    let registry = world.resource::<AppTypeRegistry>().read();
    let components = |entity: EntityRef| -> Result<Vec<String>> {
        let kinds = registry.iter_with_data::<ReflectComponent>();
        let values = kinds.filter_map(|(_, kind)| kind.reflect(entity));
        (values.map(|it| Ok(ron::to_string(&ReflectSerializer::new(it, &registry))?))).collect()
    };
    let entities = named.iter(world).map(components).collect::<Result<_>>()?;
    let save: Save = (world.resource::<Census>().clone(), entities);
    Ok(ron::to_string(&save)?)
}

fn load(world: &mut World, text: &str) -> Result {
    let (census, entities): Save = ron::from_str(text)?;
    world.insert_resource(census);
    let registry = world.resource::<AppTypeRegistry>().clone();
    for components in entities {
        let entity = &mut world.spawn_empty();
        (components.iter()).try_for_each(|it| insert(entity, it, &registry.read()))?;
    }
    Ok(())
}

fn insert(entity: &mut EntityWorldMut, text: &str, registry: &TypeRegistry) -> Result {
    let mut ron = ron::Deserializer::from_str(text)?;
    entity.insert_reflect(ReflectDeserializer::new(registry).deserialize(&mut ron)?);
    Ok(())
}

fn add_sheep(app: &mut App, name: &'static str) -> Entity {
    let sheep = (Name::new(name), Sheep::default(), Channel(1));
    app.world_mut().spawn(sheep).id()
}

/// Adds a lamb, runs for ten seconds, and describes the flock.
fn play_on(mut app: App) -> Vec<String> {
    add_sheep(&mut app, "lamb");
    (0..640).for_each(|_| app.update());
    let mut flock = app
        .world_mut()
        .query::<(&Name, &Sheep, Option<&Wandering>)>();
    let describe = |(name, sheep, wandering): (&Name, &Sheep, Option<&Wandering>)| {
        let (state, seconds) = (sheep.state(), sheep.time_in_state());
        let steps = wandering.map_or(0, |it| it.steps);
        format!("{name} is in {state:?} for {seconds:.2} s, with {steps} steps")
    };
    let mut lines = Vec::from_iter(flock.iter(app.world()).map(describe));
    lines.sort();
    lines
}

fn both_endings() -> Result<[Vec<String>; 2]> {
    let mut unbroken = game();
    let [.., last] = ["ewe", "ram", "stray"].map(|name| add_sheep(&mut unbroken, name));
    (0..80).for_each(|_| unbroken.update());
    unbroken.world_mut().despawn(last);

    let mut loaded = game();
    load(loaded.world_mut(), &save(unbroken.world_mut())?)?;
    Ok([unbroken, loaded].map(play_on))
}

fn main() -> Result {
    for (title, lines) in ["Unbroken", "Loaded"].into_iter().zip(both_endings()?) {
        println!("{title}:\n  {}", lines.join("\n  "));
    }
    Ok(())
}

#[test]
fn the_loaded_game_goes_on_as_the_unbroken_one() {
    let [unbroken, loaded] = both_endings().unwrap();
    assert_eq!(unbroken.len(), 3);
    assert_eq!(loaded, unbroken);
}
