//! A crowd equals that many separate machines, tick for tick.

use std::fmt::Debug;

use fsm_compiler::model::Machine;
use fsm_oracle::{Agent, Answers, Command, Game, Occasion, Outcome, script};
use fsm_runtime::Step;
use fsm_runtime::crowd::{Change, Crowd, Emitted};
use fsm_runtime::internal::crowd::{Act, Level, Storage};

use crate::agent::{Generated, route};
use crate::corpus::{CORPUS, Case};

/// The middle one of a crowd of three, whose neighbours are left alone.
pub struct Member<S: Storage>(Crowd<S>);

impl<S: Storage> Default for Member<S> {
    fn default() -> Self {
        Self(Crowd::new(3))
    }
}

impl<S, M> Agent for Member<S>
where
    S: Storage<Machine = M, Change = Change<M>, Emitted = Emitted<M>> + for<'m> Act<Game<'m>>,
    M: Generated,
{
    fn apply(&mut self, command: Command, game: &mut Game) -> Outcome {
        let Command::Update(dt) = command else {
            return self.0.edit(1, |machine| machine.apply(command, game));
        };
        if game.is_absent() {
            self.0.update(dt);
        } else {
            let nobody = Game::absent(game.machine);
            let mut games = [nobody.clone(), game.clone(), nobody];
            self.0.update_with(dt, &mut games);
            std::mem::swap(game, &mut games[1]);
        }
        let own = self.0.changes().iter().filter(|change| change.agent == 1);
        Outcome::Taken(own.map(|it| route::<M>(it.from, it.to)).collect())
    }

    fn answers(&self, machine: &Machine) -> Answers {
        self.0.machine(1).answers(machine)
    }
}

/// The best instructions that there are, AVX2 if that is another set, and none beyond the target's.
fn levels() -> Vec<Level> {
    let mut levels = vec![Level::new(), Level::baseline()];
    #[cfg(target_arch = "x86_64")]
    levels.extend(Level::new().as_avx2().map(Level::Avx2));
    levels
}

fn assert_same<M: PartialEq + Debug>(crowd: &M, alone: &M, context: &dyn Debug) {
    // A NaN is not equal to itself, but prints like itself.
    if crowd != alone {
        assert_eq!(format!("{crowd:?}"), format!("{alone:?}"), "{context:?}");
    }
}

pub fn assert_crowd_agrees<S, M>(case: &Case, size: usize)
where
    S: Storage<Machine = M, State = M::State, Change = Change<M>, Emitted = Emitted<M>>,
    S: for<'m> Act<Game<'m>>,
    M: Generated + for<'m> Step<Game<'m>> + PartialEq,
{
    let seeded = |seed: usize| {
        let mut machine = M::default();
        machine.reseed(seed as u64);
        machine
    };
    let (mut machines, mut next_seed): (Vec<M>, _) = ((0..size).map(seeded).collect(), size);
    let mut crowds = Vec::new();
    for level in levels() {
        let mut crowd = Crowd::<S>::new(size);
        crowd.set_level(level);
        crowds.push(crowd);
    }
    let game = Game::watching(&case.model).of_crowd();
    let mut random = fastrand::Rng::with_seed(size as u64);
    let mut commands = script(&case.model, size as u64, 400);
    commands.retain(|command| !matches!(command, Command::Update(_)));

    for tick in 0..24 {
        for _ in 0..machines.len() {
            let (agent, command) = (
                random.usize(..machines.len()),
                *random.choice(&commands).unwrap(),
            );
            let apply = |machine: &mut M| _ = machine.apply(command, &mut game.clone());
            apply(&mut machines[agent]);
            crowds.iter_mut().for_each(|crowd| crowd.edit(agent, apply));
        }
        if tick % 8 == 3 {
            machines.push(seeded(next_seed));
            next_seed += 1;
            crowds.iter_mut().for_each(|crowd| _ = crowd.add());
        } else if tick % 8 == 6 {
            let agent = random.usize(..machines.len());
            let removed = machines.swap_remove(agent);
            for crowd in &mut crowds {
                assert_same(&crowd.swap_remove(agent), &removed, &case.name);
            }
        }

        let dt = random
            .choice([0.25, 0.25, 0.5, 1.0, 0.0, f32::NAN, 4000.0])
            .unwrap();
        let (mut calls, mut changes, mut events) = (Vec::new(), Vec::new(), Vec::new());
        for (agent, machine) in machines.iter_mut().enumerate() {
            let mut game = game.clone();
            let taken = machine.update(dt, &mut game).to_vec();
            changes.extend(taken.into_iter().map(|transition| (agent, transition)));
            let emits = game
                .calls
                .iter()
                .filter(|call| matches!(call.occasion, Occasion::Emit(_)));
            events.extend(emits.map(|call| (agent, call.occasion)));
            calls.push(game.calls);
        }
        for (number, crowd) in crowds.iter_mut().enumerate() {
            let context = (case.name, size, tick, number);
            match (tick + number) % 3 {
                0 => {
                    let mut games = vec![game.clone(); machines.len()];
                    crowd.update_with(dt, &mut games);
                    let recorded: Vec<_> = games.into_iter().map(|it| it.calls).collect();
                    assert_eq!(recorded, calls, "{context:?}");
                }
                1 => crowd.update(dt),
                _ => crowd.in_chunks(tick % 4, |chunks| chunks.for_each(|mut it| it.update(dt))),
            }
            let listed = crowd.changes().iter().map(|it| (it.agent, it.transition));
            assert_eq!(listed.collect::<Vec<_>>(), changes, "{context:?}");
            let emitted = crowd
                .events()
                .iter()
                .map(|it| (it.agent, Occasion::Emit(M::event_id(it.event))));
            assert_eq!(emitted.collect::<Vec<_>>(), events, "{context:?}");
            assert_eq!(crowd.len(), machines.len());
            for (agent, machine) in machines.iter().enumerate() {
                assert_same(&crowd.machine(agent), machine, &(context, agent));
            }
        }
        let (batches, _) = crowds[0].batches();
        for &state in M::STATES {
            let mut batch = batches[state].to_vec();
            batch.sort_unstable();
            let expected = (0..machines.len()).filter(|&it| machines[it].is_in(state));
            assert!(expected.eq(batch), "{} at {tick}: {state:?}", case.name);
        }
    }
}

#[test]
fn small_crowds_equal_separate_machines() {
    for size in [0, 1, 63, 64] {
        CORPUS
            .iter()
            .for_each(|case| (case.check_crowd)(case, size));
    }
}

#[test]
fn crowds_of_several_blocks_equal_separate_machines() {
    for size in [65, 130] {
        CORPUS
            .iter()
            .for_each(|case| (case.check_crowd)(case, size));
    }
}
