//! A plan's routines as instructions.

use std::collections::BTreeMap;

use fsm_table::format::{self, Address, Entries, Op};

use crate::plan::{Block, Guard, Job, Operand, Program, Routine, Slot, StateId, Stmt};

/// The instructions, and where the public routines begin. `timers` stands in for `Advance`.
pub(super) fn assemble(program: &Program, timers: &Block) -> (Vec<Op>, Entries) {
    let mut assembler = Assembler {
        program,
        code: Vec::new(),
        labels: Vec::new(),
        routines: BTreeMap::new(),
    };
    for (&routine, body) in &program.routines {
        let label = assembler.routine(routine);
        assembler.place(label);
        assembler.block(if routine.job == Job::Advance {
            timers
        } else {
            body
        });
        assembler.code.push(Op::Return);
    }
    let mut entry = |job: Job| {
        let label = assembler.routine(job.within(StateId::ROOT));
        assembler.address(label)
    };
    let entries = Entries {
        start: entry(Job::Start),
        timers: (!timers.is_empty()).then(|| entry(Job::Advance)),
        choose: entry(Job::Choose),
        claim: entry(Job::Claim),
        take: entry(Job::Take),
        run: entry(Job::Run),
        force: entry(Job::Force),
        push: entry(Job::Push),
        pop: entry(Job::Pop),
        clear: entry(Job::Clear),
        stop: entry(Job::Stop),
    };
    (assembler.link(), entries)
}

/// Until `link`, each `Address` in the code is the number of a label.
struct Assembler<'a> {
    program: &'a Program,
    code: Vec<Op>,
    labels: Vec<Address>,
    routines: BTreeMap<Routine, Address>,
}

/// What a `match` looks at.
#[derive(Clone, Copy)]
enum Scrutinee {
    Lane(Slot),
    Value(format::Operand),
}

impl Assembler<'_> {
    fn label(&mut self) -> Address {
        self.labels.push(Address(0));
        Address(self.labels.len() as u32 - 1)
    }

    fn place(&mut self, label: Address) {
        self.labels[label.0 as usize] = Address(self.code.len() as u32);
    }

    fn address(&self, label: Address) -> Address {
        self.labels[label.0 as usize]
    }

    fn routine(&mut self, routine: Routine) -> Address {
        let label = self
            .routines
            .get(&routine)
            .copied()
            .unwrap_or_else(|| self.label());
        *self.routines.entry(routine).or_insert(label)
    }

    fn link(&self) -> Vec<Op> {
        let link = |mut op: Op| {
            if let Op::Jump(to)
            | Op::Unless(to, _)
            | Op::JumpIf(to, ..)
            | Op::UnlessDeeper(to, ..)
            | Op::Call(to, _)
            | Op::EachPaused(to, _)
            | Op::Aim(to, ..) = &mut op
            {
                *to = self.address(*to);
            }
            match op {
                Op::Jump(to) if self.code[to.0 as usize] == Op::Return => Op::Return,
                _ => op,
            }
        };
        self.code.iter().copied().map(link).collect()
    }

    fn block(&mut self, block: &Block) {
        for statement in block {
            self.statement(statement);
        }
    }

    fn statement(&mut self, statement: &Stmt) {
        let state_number = |state: &StateId| state.0;
        let op = match *statement {
            Stmt::If(ref arms, ref otherwise) => return self.branch(arms, otherwise),
            Stmt::MatchLane(lane, ref arms) => {
                return self.switch(Scrutinee::Lane(lane), arms, state_number, &Vec::new());
            }
            Stmt::Match(state, ref arms, ref otherwise) => {
                return self.switch(
                    Scrutinee::Value(operand(state)),
                    arms,
                    state_number,
                    otherwise,
                );
            }
            Stmt::MatchRule(ref arms) => {
                return self.switch(
                    Scrutinee::Value(format::Operand::Rule),
                    arms,
                    |rule| rule.0,
                    &Vec::new(),
                );
            }
            Stmt::Call(routine, subject) => Op::Call(
                self.routine(routine),
                operand(subject.unwrap_or(Operand::Subject)),
            ),
            Stmt::Bind(lane) => Op::Bind(lane),
            Stmt::Succeed => Op::Succeed,

            Stmt::Store(slot, state) => Op::Store(slot, operand(state)),
            Stmt::Reset(slot) => Op::Set(slot, 0),
            Stmt::Raise(slot) => Op::Set(slot, 1),
            Stmt::Wind(slot, ticks) => Op::Set(slot, ticks),
            Stmt::Gain(clock) => Op::Gain(clock),
            Stmt::Lose(clock) => Op::Lose(clock),

            Stmt::Stow(stack, clock) => Op::Stow(stack, clock),
            Stmt::Unstow(stack, lane, clock) => Op::Unstow(stack, lane, clock),
            Stmt::Drain(stack, keep, ref body) => {
                let (again, end) = (self.label(), self.label());
                self.place(again);
                self.code.push(Op::UnlessDeeper(end, stack, keep));
                self.block(body);
                self.code.push(Op::Jump(again));
                return self.place(end);
            }
            Stmt::EachPaused(stack, routine) => Op::EachPaused(self.routine(routine), stack),

            Stmt::Choose(rule, source, target) => {
                self.code.push(Op::Source(operand(source)));
                Op::Choose(rule, self.program.rule(rule).event, operand(target))
            }
            Stmt::Regions(ref regions) => {
                regions
                    .iter()
                    .for_each(|&region| self.statement(&Stmt::Call(region, None)));
                Op::ReturnIfAny
            }
            Stmt::Claim(level) => Op::Claim(level.0, self.program.state(level).end),
            Stmt::Draw(random, ref bounds) => {
                let end = self.label();
                self.code.push(Op::Draw(random));
                self.code.extend(
                    bounds
                        .iter()
                        .map(|&(bound, state)| Op::Aim(end, bound, state)),
                );
                return self.place(end);
            }

            Stmt::Hook(hook, state, _) => Op::Hook(hook, operand(state)),
            Stmt::Announce => Op::Announce,
            Stmt::Log(cause, from, to) => {
                self.code.push(Op::Source(operand(from)));
                Op::Log(cause, operand(to))
            }
        };
        self.code.push(op);
    }

    fn branch(&mut self, arms: &[(Guard, Block)], otherwise: &Block) {
        let end = self.label();
        for (position, (guard, block)) in arms.iter().enumerate() {
            let next = self.label();
            self.code
                .extend(guard.iter().map(|&test| Op::Unless(next, test)));
            self.block(block);
            if position + 1 < arms.len() || !otherwise.is_empty() {
                self.code.push(Op::Jump(end));
            }
            self.place(next);
        }
        self.block(otherwise);
        self.place(end);
    }

    fn switch<K>(
        &mut self,
        on: Scrutinee,
        arms: &[(Vec<K>, Block)],
        number: fn(&K) -> u32,
        otherwise: &Block,
    ) {
        let (default, end) = (self.label(), self.label());
        let labels: Vec<Address> = arms.iter().map(|_| self.label()).collect();
        let cases = arms
            .iter()
            .zip(&labels)
            .flat_map(|((keys, _), &label)| keys.iter().map(move |key| (number(key), label)));
        let cases: BTreeMap<u32, Address> = cases.collect();
        let first = cases.keys().next().copied().unwrap_or(0);
        let count = cases.keys().next_back().map_or(0, |last| last - first + 1);
        // A table of jumps is faster, but only a dense one keeps the code linear.
        if count as usize <= 4 * cases.len() {
            self.code.push(match on {
                Scrutinee::Lane(lane) => Op::SwitchLane(first, count, lane),
                Scrutinee::Value(value) => Op::Switch(first, count, value),
            });
            self.code.extend(
                (first..first + count).map(|key| Op::Jump(*cases.get(&key).unwrap_or(&default))),
            );
        } else {
            let value = match on {
                Scrutinee::Lane(lane) => format::Operand::Stored(lane, StateId::NONE),
                Scrutinee::Value(value) => value,
            };
            self.code.extend(
                cases
                    .iter()
                    .map(|(&key, &label)| Op::JumpIf(label, key, value)),
            );
        }
        self.place(default);
        self.block(otherwise);
        for ((_, block), label) in arms.iter().zip(labels) {
            self.code.push(Op::Jump(end));
            self.place(label);
            self.block(block);
        }
        self.place(end);
    }
}

fn operand(operand: Operand) -> format::Operand {
    match operand {
        Operand::State(state) => format::Operand::State(state),
        Operand::Subject => format::Operand::Subject,
        Operand::Target => format::Operand::Target,
        Operand::Stored(slot, fallback) => format::Operand::Stored(slot, fallback),
        Operand::Newest(stack, fallback) => format::Operand::Newest(stack, fallback),
        Operand::Oldest(stack, fallback) => format::Operand::Oldest(stack, fallback),
    }
}
