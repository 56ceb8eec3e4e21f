//! What the runtime's `crowd` feature adds to a generated module.

/// Declares a column for each field of `Machine`, and the ways in and out of them. It is for a
/// generated module, where `runtime` and `rt` name the runtime.
///
/// `ranges` is the number of inputs in a table's leeway. An agent goes in the batches that it is
/// `sorted_by`, and `batches` lists the states that do not have just the one with their own number.
/// A round may change the columns under `written`, and its callbacks any parameter.
#[doc(hidden)]
#[macro_export]
macro_rules! storage {
    (
        machine: $machine:ty,
        started: $started:ident,
        ranges: $ranges:literal,
        $(table: $table:ident,)?
        sorted_by: |$sorted:ident| $keys:expr,
        batches: { $($state:path => $batches:expr),* $(,)? },
        params: { $($(#[$docs:meta])* $param:ident: $value:ty,)* },
        columns: { $($column:ident: $type:ty,)* },
        written: { $($written:ident),* $(,)? },
        cleared: { $($cleared:ident),* $(,)? },
        triggers: { $($trigger:ident = $key:literal),* $(,)? },
        $(borrow: $borrow:ident,)?
    ) => {
        /// Many agents, stored as columns and updated with vector instructions.
        pub type Crowd = runtime::crowd::Crowd<CrowdStorage, $machine>;
        /// Consecutive agents of a crowd, which one thread can update.
        pub type Chunk<'a> = runtime::crowd::Chunk<'a, CrowdStorage>;
        /// A transition that an agent of a crowd took.
        pub type Change = runtime::crowd::Change<Machine>;

        /// The parameters of a crowd, with a value for each agent. `true` fires a trigger.
        #[derive(Debug)]
        pub struct Columns<'a> {
            $($(#[$docs])* pub $param: &'a mut [$value],)*
            $($borrow: ::core::marker::PhantomData<&'a ()>,)?
        }

        const _: () = _ = |columns: Columns<'_>| ($(columns.$param.len(),)* CrowdStorage::default());

        #[doc(hidden)]
        #[derive(Clone, Debug, Default)]
        pub struct CrowdStorage {
            $($column: $crate::Column<$type>,)*
        }

        #[doc(hidden)]
        #[derive(Debug)]
        pub struct Slices<'a> {
            $($column: &'a mut [$type],)*
        }

        struct Block<'a> {
            $($column: &'a mut $crate::Block<$type>,)*
        }

        impl Block<'_> {
            #[inline(always)]
            fn gather(&self, agent: usize) -> Machine {
                Machine { $($column: self.$column[agent],)* $started: true }
            }
        }

        impl rt::crowd::Storage for CrowdStorage {
            type Machine = Machine;
            type State = State;
            type Change = Change;
            type Emitted = runtime::crowd::Emitted<Machine>;
            type Slices<'a> = Slices<'a>;
            type Columns<'a> = Columns<'a>;
            type Leeway = $crate::Leeway<$ranges>;

            const BATCHES: usize = State::ALL.len() + 1;

            fn seeded(seed: u64) -> Machine {
                Machine::with_seed(seed)
            }

            #[inline]
            fn state(machine: &Machine) -> State {
                machine.state()
            }

            #[inline]
            fn is_in(machine: &Machine, state: State) -> bool {
                machine.is_in(state)
            }

            #[inline]
            fn batches_of(state: State) -> ::core::ops::Range<usize> {
                match state {
                    $($state => $batches,)*
                    _ => state as usize..state as usize + 1,
                }
            }

            #[inline]
            fn grow(&mut self, agents: usize) {
                let machine = Machine::new();
                $(self.$column.grow(agents, machine.$column);)*
            }

            #[inline(always)]
            fn get(&self, agent: usize, started: bool) -> Machine {
                let mut machine = Machine { $($column: self.$column[agent],)* $started: started };
                clamp(&mut machine);
                machine
            }

            #[inline]
            fn trigger(&mut self, key: u64) -> Option<&mut [bool]> {
                match key {
                    $($key => Some(&mut self.$trigger),)*
                    _ => None,
                }
            }

            #[inline]
            fn slices(&mut self) -> Slices<'_> {
                Slices { $($column: &mut self.$column,)* }
            }

            #[inline]
            fn reborrow<'a>(slices: &'a mut Slices<'_>) -> Slices<'a> {
                Slices { $($column: slices.$column,)* }
            }

            #[inline]
            fn columns(slices: Self::Slices<'_>, len: usize) -> Self::Columns<'_> {
                Columns {
                    $($param: &mut slices.$param[..len],)*
                    $($borrow: ::core::marker::PhantomData,)?
                }
            }
        }

        impl rt::crowd::Slices<CrowdStorage> for Slices<'_> {
            #[inline(always)]
            fn get(&self, agent: usize, started: bool) -> Machine {
                let mut machine = Machine { $($column: self.$column[agent],)* $started: started };
                clamp(&mut machine);
                machine
            }

            #[inline(always)]
            fn set(&mut self, agent: usize, machine: &Machine) -> bool {
                $(self.$column[agent] = machine.$column;)*
                machine.$started
            }

            #[inline]
            fn each_batch(&mut self, len: usize, mut visit: impl FnMut(usize, usize)) {
                for (block, first) in (0..len).step_by($crate::WIDTH).enumerate() {
                    let block = Block { $($column: $crate::block(self.$column, block),)* };
                    for place in 0..$crate::WIDTH.min(len - first) {
                        let $sorted = block.gather(place);
                        for batch in $keys {
                            visit(first + place, batch);
                        }
                    }
                }
            }

            #[inline]
            fn split_off(&mut self, agents: usize) -> Self {
                Self { $($column: $crate::split_off(&mut self.$column, agents),)* }
            }

            // These loops have no branches, so the optimiser turns them into vector instructions.
            #[inline(always)]
            fn sift<I: Iterator<Item = usize>>(
                &mut self,
                block: usize,
                dt: f32,
                leeway: &mut $crate::Leeway<$ranges>,
                is_lent: bool,
                doubtful: impl FnOnce(&$crate::Block<bool>) -> I,
            ) -> $crate::Block<bool> {
                let mut block = Block { $($column: $crate::block(self.$column, block),)* };
                tick_block(&mut block, Step::new(dt).ticks());
                let needy = sift_block(&block, leeway, is_lent);
                let _ = &doubtful;
                $(let mut needy = needy;
                for agent in doubtful(&needy) {
                    let (rows, inputs) = rows_and_inputs(&block.gather(agent));
                    needy[agent] = runtime::crowd::look_up(&$table, &rows, &inputs, leeway, agent);
                })?
                $(for agent in 0..$crate::WIDTH {
                    block.$cleared[agent] &= needy[agent];
                })*
                needy
            }
        }

        impl<B: Behavior + ?Sized> rt::crowd::Act<B> for CrowdStorage {
            fn start(machine: &mut Machine, behavior: &mut B, agent: usize, news: &mut $crate::News<Self>) {
                let listener = &mut |event| news.events.push(runtime::crowd::Emitted::new(agent, event));
                start(machine, &mut Step { listener: Some(listener), ..Step::new(0.0) }, behavior);
            }

            #[inline(always)]
            fn round(
                slices: &mut Slices<'_>,
                index: usize,
                dt: f32,
                behavior: &mut B,
                agent: usize,
                news: &mut $crate::News<Self>,
            ) {
                let mut machine = rt::crowd::Slices::get(slices, index, true);
                let events = &mut news.events;
                let listener = &mut |event| events.push(runtime::crowd::Emitted::new(agent, event));
                let mut step = Step { listener: Some(listener), ..Step::new(dt) };
                round(&mut machine, &mut step, behavior);
                step.chosen.each(|&mut it| news.changes.push(Change::new(agent, it, [it.source, it.target], it.event)));
                $(slices.$written[index] = machine.$written;)*
                if !behavior.is_silent() {
                    $(slices.$param[index] = machine.$param;)*
                }
            }
        }

        impl<B: ?Sized> rt::crowd::Force<B> for CrowdStorage
        where
            Machine: runtime::Step<B>,
        {
            fn force_state(machine: &mut Machine, state: State, behavior: &mut B) {
                runtime::Step::force_state(machine, state, behavior);
            }
        }

        impl<E: runtime::Signal> rt::crowd::Hear<E> for CrowdStorage {
            #[inline]
            fn key(event: E) -> u64 {
                event.key()
            }
        }
    };
}

/// A value for each agent of a block.
#[doc(hidden)]
#[macro_export]
macro_rules! each {
    ($agent:pat => $value:expr) => {{
        let mut values = [::core::default::Default::default(); $crate::WIDTH];
        for place in 0..$crate::WIDTH {
            let $agent = place;
            values[place] = $value;
        }
        values
    }};
}
