//! What the runtime's `crowd` feature adds to a generated module.

/// Declares a column for each field of `Machine`, and the ways in and out of them. It is for a
/// generated module, where `runtime` and `rt` name the runtime.
///
/// A round may change the columns under `written`, and its callbacks any parameter.
#[macro_export]
macro_rules! storage {
    (
        machine: $machine:ty,
        started: $started:ident,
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

        impl rt::crowd::Storage for CrowdStorage {
            type Machine = Machine;
            type Slices<'a> = Slices<'a>;
            type Columns<'a> = Columns<'a>;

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
            fn split_off(&mut self, agents: usize) -> Self {
                Self { $($column: $crate::split_off(&mut self.$column, agents),)* }
            }

            // These loops have no branches, so the optimiser turns them into vector instructions.
            #[inline(always)]
            fn sift(&mut self, block: usize, dt: f32) -> $crate::Block<bool> {
                let mut block = Block { $($column: $crate::block(self.$column, block),)* };
                tick_block(&mut block, Step::new(dt).ticks());
                let mut needy = [false; $crate::WIDTH];
                for agent in 0..$crate::WIDTH {
                    let machine = Machine { $($column: block.$column[agent],)* $started: true };
                    needy[agent] = might_act(&machine);
                }
                $(for agent in 0..$crate::WIDTH {
                    block.$cleared[agent] &= needy[agent];
                })*
                needy
            }
        }

        impl<B: Behavior + ?Sized> rt::crowd::Act<B> for CrowdStorage {
            fn start(machine: &mut Machine, behavior: &mut B, listener: &mut dyn FnMut(Event)) {
                start(machine, &mut Step { listener: Some(listener), ..Step::new(0.0) }, behavior);
            }

            #[inline(always)]
            fn round(
                slices: &mut Slices<'_>,
                agent: usize,
                dt: f32,
                behavior: &mut B,
                listener: &mut dyn FnMut(Event),
                mut report: impl rt::crowd::Report<Machine>,
            ) {
                let mut machine = rt::crowd::Slices::get(slices, agent, true);
                let mut step = Step { listener: Some(listener), ..Step::new(dt) };
                round(&mut machine, &mut step, behavior);
                for taken in step.chosen {
                    report(taken, taken.source, taken.target, taken.event);
                }
                $(slices.$written[agent] = machine.$written;)*
                if !behavior.is_silent() {
                    $(slices.$param[agent] = machine.$param;)*
                }
            }
        }
    };
}
