//! Events between entities.

use bevy_app::prelude::*;
use bevy_ecs::prelude::*;
use fsm_bevy::{Agent, Channel, Emitted, FsmSystems};
use machines::dog;

use crate::game::{Dog, Game, Sheep, State};

#[test]
fn an_event_reaches_every_other_agent_on_its_channel_in_the_next_update() {
    let mut game = Game::new();
    let [older, crier, younger] = [(); 3].map(|()| game.spawn::<Sheep>(Channel(1)));
    let (far, deaf) = (game.spawn::<Sheep>(Channel(2)), game.spawn::<Sheep>(()));
    let dog = game.spawn::<Dog>(Channel(1));
    let running = |game: &mut Game| {
        [older, crier, younger, far, deaf].map(|sheep| game.sheep(sheep).is_in(State::Run))
    };
    game.sheep(crier).fire_sees_wolf();

    game.run(1);
    assert_eq!(running(&mut game), [false, true, false, false, false]);
    assert_eq!(game.agent::<Dog>(dog).state(), dog::State::Rest);
    assert!(!game.sheep(crier).params().bleat, "it does not hear itself");

    game.run(1);
    assert_eq!(running(&mut game), [true, true, true, false, false]);
    assert_eq!(game.agent::<Dog>(dog).state(), dog::State::Bark);
    assert!(!game.sheep(older).params().bleat, "it is delivered once");
}

#[test]
fn agents_that_emit_together_hear_each_other() {
    let mut game = Game::new();
    let pair = [(); 2].map(|()| game.spawn::<Sheep>(Channel(1)));
    for sheep in pair {
        game.sheep(sheep).fire_sees_wolf();
    }
    game.run(1);
    assert_eq!(
        pair.map(|sheep| game.sheep(sheep).params().bleat),
        [true; 2]
    );
}

#[test]
fn a_system_can_route_events_itself() {
    #[derive(Component)]
    struct GuardedBy(Entity);

    fn call_dog(
        mut cries: MessageReader<Emitted<Sheep>>,
        sheep: Query<&GuardedBy>,
        mut dogs: Query<&mut Agent<Dog>>,
    ) {
        for cry in cries.read() {
            let dog = sheep.get(cry.entity).unwrap().0;
            dogs.get_mut(dog).unwrap().send(cry.event);
        }
    }

    let mut game = Game::new();
    game.0.add_systems(FixedUpdate, call_dog.after(FsmSystems));
    let dogs = [(); 2].map(|()| game.spawn::<Dog>(()));
    let sheep = game.spawn::<Sheep>(GuardedBy(dogs[1]));
    game.sheep(sheep).fire_sees_wolf();
    game.run(2);
    assert_eq!(
        dogs.map(|dog| game.agent::<Dog>(dog).state()),
        [dog::State::Rest, dog::State::Bark]
    );
}
