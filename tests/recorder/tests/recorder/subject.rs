//! Generated and interpreted agents behind one trait, and random runs of them.

use std::path::Path;

use fsm_build::output::Output;
use fsm_compiler::model::{Machine, ParameterId, StateId};
use fsm_lua::Loaded;
use fsm_oracle::{COMPARED, Command, Input, generate, script};
use fsm_recorder::{Recordable, Recorder};
use fsm_runtime::{StateMachine, Value};
use fsm_table::{Definition, Instance, Snapshot};

use crate::game::{Game, meddling};

/// A machine, checked and lowered.
pub struct Source {
    pub machine: Machine,
    pub definition: Definition,
}

impl Source {
    pub fn of(file: Loaded) -> Self {
        Self {
            definition: Definition::load(&Output::of(&file).unwrap().definition()).unwrap(),
            machine: file.machine.unwrap(),
        }
    }

    /// `path` is from this package, as in its build script.
    pub fn at(path: impl AsRef<Path>) -> Self {
        Self::of(fsm_lua::load(path.as_ref(), &[]))
    }

    pub fn written(text: &str) -> Self {
        Self::of(fsm_lua::load_source(
            Path::new("m.fsm"),
            text.as_bytes(),
            &[],
        ))
    }

    pub fn scout() -> Self {
        Self::at("machines/scout.fsm")
    }

    /// This many machines of each kind, with their seeds.
    pub fn random(count: u64) -> impl Iterator<Item = (u64, Self)> {
        let of_kind =
            move |&keys| (0..count).map(move |it| (it, Self::of(generate(it, keys).load())));
        COMPARED.iter().flat_map(of_kind)
    }
}

pub trait Subject: for<'m> Recordable<Game<'m>> {
    fn input(&mut self, game: &Game, input: Input);
    fn seed(&mut self, seed: u64);
    fn step(&mut self, recorder: &mut Recorder, command: Command, game: &mut Game);
    fn seen(&self) -> (Snapshot, String);
}

/// What one step did, and the agent after it.
#[derive(Debug, PartialEq)]
pub struct Seen {
    pub trace: Vec<String>,
    pub snapshot: Snapshot,
    pub explanation: String,
}

impl Seen {
    pub fn new(agent: &impl Subject, trace: Vec<String>) -> Self {
        let (snapshot, explanation) = agent.seen();
        Self {
            trace,
            snapshot,
            explanation,
        }
    }
}

/// Gives `agent` this many random commands, with meddling callbacks.
pub fn play(
    agent: &mut impl Subject,
    recorder: &mut Recorder,
    source: &Source,
    seed: u64,
    length: usize,
) -> Vec<Seen> {
    let (game, mut steps) = (&mut Game::new(source, seed), Vec::new());
    for command in script(&source.machine, seed, length) {
        match command {
            Command::Input(input) => agent.input(game, input),
            Command::Seed(seed) => agent.seed(seed),
            _ => {
                agent.step(recorder, command, game);
                steps.push(Seen::new(agent, std::mem::take(&mut game.trace)));
            }
        }
    }
    steps
}

fn step<'m, A: Recordable<Game<'m>>>(
    agent: &mut A,
    recorder: &mut Recorder,
    command: Command,
    game: &mut Game<'m>,
    target: fn(&Game, StateId) -> A::Target,
) {
    match command {
        Command::Update(dt) => _ = recorder.update(agent, dt, game),
        Command::Settle(dt) => _ = recorder.settle(agent, dt, game),
        Command::Force(id) => _ = recorder.force_state(agent, target(game, id), game),
        Command::Push(id) => _ = recorder.push_state(agent, target(game, id), game),
        Command::Pop(id) => _ = recorder.pop_state(agent, target(game, id), game),
        Command::Clear => recorder.clear_paused(agent, game),
        Command::Stop => recorder.stop(agent, game),
        Command::Input(_) | Command::Seed(_) => unreachable!("{command:?} is no step"),
    }
}

/// The parameter of `input`, its value, and whether that is carried.
fn parts(machine: &Machine, input: Input) -> (ParameterId, Value, bool) {
    let public = |id: ParameterId, value| match value {
        fsm_oracle::Value::Float(it) => it.into(),
        fsm_oracle::Value::Int(it) => it.into(),
        fsm_oracle::Value::Bool(it) => it.into(),
        fsm_oracle::Value::Enum(it) => Value::from(&*machine[id].values[usize::from(it)].value),
    };
    match input {
        Input::Set(id, value) => (id, public(id, value), false),
        Input::Fire(id) => (id, true.into(), false),
        Input::FireWith(id, value) => (id, public(machine[id].carries.unwrap().0, value), true),
    }
}

/// Gives an input to an `Instance` or to its `Context`.
macro_rules! give {
    ($to:expr, $game:expr, $input:expr) => {{
        let (id, value, is_carried) = parts($game.machine, $input);
        let param = $game.definition.params().nth(id.0).unwrap();
        match is_carried {
            true => $to.fire_with(param, value).unwrap(),
            false => $to.set(param, value).unwrap(),
        }
    }};
}

const _: () = {
    fn meddle(game: &mut Game, cx: &mut fsm_table::Context) {
        for input in game.writes() {
            give!(cx, game, input);
        }
    }
    fn state_name<'m>(game: &Game<'m>, state: fsm_table::State) -> &'m str {
        game.definition.state_name(state).unwrap()
    }
    fn event_name<'m>(game: &Game<'m>, event: fsm_table::Event) -> &'m str {
        game.definition.event_name(event).unwrap()
    }
    fn target(game: &Game, state: StateId) -> fsm_table::State {
        game.definition.states().nth(state.0 - 1).unwrap()
    }
    meddling!(fsm_table);

    impl Subject for Instance {
        fn input(&mut self, game: &Game, input: Input) {
            give!(self, game, input);
        }
        fn seed(&mut self, seed: u64) {
            self.reseed(seed);
        }
        fn step(&mut self, recorder: &mut Recorder, command: Command, game: &mut Game) {
            step(self, recorder, command, game, target);
        }
        fn seen(&self) -> (Snapshot, String) {
            (self.snapshot(), self.explain().to_string())
        }
    }
};

macro_rules! generated {
    ($($module:ident),*) => {$(const _: () = {
        use crate::$module::{self, Context};

        context_of!($module);

        /// `write` has no way to fire a trigger that carries a value.
        fn meddle(game: &mut Game, cx: &mut Context) {
            for input in game.writes() {
                if game.machine[parts(game.machine, input).0].carries.is_none() {
                    write(cx, input);
                }
            }
        }
        fn state_name(_: &Game, state: $module::State) -> &'static str {
            state.name()
        }
        fn event_name(_: &Game, event: $module::Event) -> &'static str {
            event.name()
        }
        fn target(_: &Game, state: StateId) -> $module::State {
            $module::State::ALL[state.0 - 1]
        }
        meddling!($module);

        impl Subject for $module::Machine {
            fn input(&mut self, game: &Game, input: Input) {
                match parts(game.machine, input) {
                    (id, value, true) => self.fire_with(Self::PARAMS[id.0], value).unwrap(),
                    (id, value, false) => self.set(Self::PARAMS[id.0], value).unwrap(),
                }
            }
            fn seed(&mut self, seed: u64) {
                self.reseed(seed);
            }
            fn step(&mut self, recorder: &mut Recorder, command: Command, game: &mut Game) {
                step(self, recorder, command, game, target);
            }
            fn seen(&self) -> (Snapshot, String) {
                (self.snapshot(), self.explain().to_string())
            }
        }
    };)*};
}

generated!(scout, duelist, plain_1, computing_2);
#[cfg(debug_assertions)]
generated!(edited);

/// Calls `$test(agent, &source)` for a new agent of each generated machine.
macro_rules! for_each_generated {
    ($test:ident) => {
        let built = std::path::Path::new(env!("OUT_DIR"));
        $test($crate::scout::Machine::new(), &Source::scout());
        $test(
            $crate::duelist::Machine::new(),
            &Source::at("../fixtures/v2/duelist.fsm"),
        );
        $test(
            $crate::plain_1::Machine::new(),
            &Source::at(built.join("plain_1.fsm")),
        );
        $test(
            $crate::computing_2::Machine::new(),
            &Source::at(built.join("computing_2.fsm")),
        );
    };
}

pub(crate) use for_each_generated;
