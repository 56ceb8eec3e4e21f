//! The ways of running one generated machine.

use std::hint::black_box;

use fsm_table::{Definition, Instance, Param, State, Taken};

use crate::workload::Write;

/// Many agents.
pub trait Contestant {
    fn write(&mut self, writes: &[Write]);
    fn update(&mut self, dt: f32);
    /// For each agent, the number of its state.
    fn states(&self) -> Vec<usize>;
}

/// A contestant's name, that of its yardstick, and how to make it with agents in these states.
pub type Entrant = (
    &'static str,
    &'static str,
    fn(&[usize]) -> Box<dyn Contestant>,
);

/// One agent.
pub trait Agent {
    fn in_state(number: usize) -> Self;
    fn write(&mut self, input: u32, value: f32);
    fn update(&mut self, dt: f32);
    fn state(&self) -> usize;
}

pub fn many<A: Agent + 'static>(states: &[usize]) -> Box<dyn Contestant> {
    Box::new(Vec::from_iter(states.iter().copied().map(A::in_state)))
}

impl<A: Agent> Contestant for Vec<A> {
    fn write(&mut self, writes: &[Write]) {
        for write in writes {
            self[write.agent as usize].write(write.input, write.value);
        }
    }

    fn update(&mut self, dt: f32) {
        for agent in self {
            agent.update(dt);
        }
    }

    fn states(&self) -> Vec<usize> {
        self.iter().map(A::state).collect()
    }
}

/// What an agent does in its states.
#[derive(Default)]
pub struct Body {
    walked: f32,
}

impl Body {
    /// Opaque, and unlike for each state, so that the optimiser cannot merge the arms of a `match`.
    #[inline(always)]
    pub fn act<const STATE: u16>(&mut self, dt: f32) {
        self.walked += black_box(f32::from(STATE) * dt);
        black_box(STATE);
    }
}

/// Counts its enters and exits.
#[derive(Default)]
pub struct Tally(pub u32);

pub struct Interpreted {
    agents: Vec<Instance>,
    inputs: Vec<Param>,
    leaves: Vec<State>,
    taken: Taken,
}

impl Interpreted {
    pub fn new(bytes: &[u8], states: &[usize]) -> Self {
        let definition = Definition::load(bytes).unwrap();
        let is_leaf = |&state: &State| definition.state_name(state).unwrap().contains('.');
        let leaves: Vec<State> = definition.states().filter(is_leaf).collect();
        let agent = |&state: &usize| {
            let mut agent = Instance::new(&definition);
            agent.force_state(leaves[state], &mut ()).unwrap();
            agent
        };
        Self {
            agents: states.iter().map(agent).collect(),
            inputs: definition.params().collect(),
            leaves,
            taken: Taken::new(&definition),
        }
    }
}

impl Contestant for Interpreted {
    fn write(&mut self, writes: &[Write]) {
        for write in writes {
            let input = self.inputs[write.input as usize];
            self.agents[write.agent as usize]
                .set(input, write.value)
                .unwrap();
        }
    }

    fn update(&mut self, dt: f32) {
        for agent in &mut self.agents {
            agent.update_into(dt, &mut (), &mut self.taken);
        }
    }

    fn states(&self) -> Vec<usize> {
        let number = |agent: &Instance| self.leaves.iter().position(|&it| it == agent.state());
        self.agents.iter().filter_map(number).collect()
    }
}

/// Declares a module with the `ENTRANTS` for one machine. It is given each state's hand-written and
/// generated names, its update callback and its number, and then the hand-written transitions.
macro_rules! contest {
    (
        $module:ident;
        [$($state:ident $variant:ident $callback:ident $number:literal,)*]
        |$inputs:ident, $time:ident| { $($from:ident if $guard:expr => $to:ident,)* }
    ) => {
        mod $module {
            use crate::contestants::{Agent, Body, Contestant, Entrant, Interpreted, Tally, many};
            use crate::workload::{INPUTS, Write};
            use $module::{Behavior, Context, Crowd, Machine, State, UpdateContext};

            fsm_runtime::include_fsm!($module);

            pub const STATES: usize = LEAVES.len();
            const LEAVES: &[State] = &[$(State::$variant),*];
            const BYTES: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/", stringify!($module), ".fsmb"));

            pub const ENTRANTS: &[Entrant] = &[
                ("match", "match", many::<ByHand<false>>),
                ("Machine", "match", many::<(Machine, ())>),
                ("Machine, enter and exit", "match", many::<(Machine, Tally)>),
                ("Crowd", "match", |states| Box::new(crowd(states))),
                ("Interpreter", "match", |states| Box::new(Interpreted::new(BYTES, states))),
                ("match, acting", "match, acting", many::<ByHand<true>>),
                ("Machine, acting", "match, acting", many::<(Machine, Body)>),
                ("Crowd, acting in batches", "match, acting", |states| {
                    Box::new((crowd(states), Vec::from_iter(states.iter().map(|_| Body::default()))))
                }),
            ];

            #[derive(Clone, Copy)]
            enum Leaf { $($state),* }

            struct ByHand<const ACTS: bool> {
                inputs: [f32; INPUTS],
                state: Leaf,
                time: f32,
                body: Body,
            }

            impl<const ACTS: bool> Agent for ByHand<ACTS> {
                fn in_state(number: usize) -> Self {
                    let state = [$(Leaf::$state),*][number];
                    Self { inputs: [0.5; INPUTS], state, time: 0.0, body: Body::default() }
                }

                fn write(&mut self, input: u32, value: f32) {
                    self.inputs[input as usize] = value;
                }

                #[inline(always)]
                fn update(&mut self, dt: f32) {
                    let ($inputs, $time) = (&self.inputs, self.time + dt);
                    (self.state, self.time) = match self.state {
                        $(Leaf::$from if $guard => (Leaf::$to, 0.0),)*
                        same => (same, $time),
                    };
                    if ACTS {
                        match self.state {
                            $(Leaf::$state => self.body.act::<$number>(dt),)*
                        }
                    }
                }

                fn state(&self) -> usize {
                    self.state as usize
                }
            }

            impl Behavior for Body {
                $(fn $callback(&mut self, _: &mut UpdateContext, dt: f32) {
                    self.act::<$number>(dt);
                })*
            }

            impl Behavior for Tally {
                fn enter(&mut self, _: State, _: &mut Context) {
                    self.0 += 1;
                }

                fn exit(&mut self, _: State, _: &mut Context) {
                    self.0 += 1;
                }
            }

            fn machine(number: usize) -> Machine {
                let mut machine = Machine::new();
                machine.force_state(LEAVES[number], &mut ());
                machine
            }

            fn number(state: State) -> usize {
                LEAVES.binary_search(&state).unwrap()
            }

            impl<B: Behavior + Default> Agent for (Machine, B) {
                fn in_state(number: usize) -> Self {
                    (machine(number), B::default())
                }

                fn write(&mut self, input: u32, value: f32) {
                    self.0.set($module::Param::ALL[input as usize], value).unwrap();
                }

                #[inline(always)]
                fn update(&mut self, dt: f32) {
                    self.0.update(dt, &mut self.1);
                }

                fn state(&self) -> usize {
                    number(self.0.state())
                }
            }

            pub fn crowd(states: &[usize]) -> Crowd {
                let mut crowd = Crowd::new(0);
                states.iter().for_each(|&state| _ = crowd.push(machine(state)));
                crowd
            }

            impl Contestant for Crowd {
                fn write(&mut self, writes: &[Write]) {
                    let it = self.columns();
                    let columns = [it.input0, it.input1, it.input2, it.input3, it.input4, it.input5, it.input6, it.input7];
                    for write in writes {
                        columns[write.input as usize][write.agent as usize] = write.value;
                    }
                }

                fn update(&mut self, dt: f32) {
                    Crowd::update(self, dt);
                }

                fn states(&self) -> Vec<usize> {
                    Crowd::states(self).map(number).collect()
                }
            }

            impl Contestant for (Crowd, Vec<Body>) {
                fn write(&mut self, writes: &[Write]) {
                    self.0.write(writes);
                }

                fn update(&mut self, dt: f32) {
                    let (crowd, bodies) = (&mut self.0, &mut self.1[..]);
                    crowd.update(dt);
                    let (batches, _) = crowd.batches();
                    $(for &agent in &batches[State::$variant] {
                        bodies[agent].act::<$number>(dt);
                    })*
                }

                fn states(&self) -> Vec<usize> {
                    Contestant::states(&self.0)
                }
            }
        }
    };
}
