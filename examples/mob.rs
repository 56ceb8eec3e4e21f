//! A mob and a player trade blows. They act differently, but get hurt and die by the same rules,
//! which both take from `machines/shared/harm.lua`. Being hurt pauses what they were doing.

fsm_runtime::include_fsm!(mob);
fsm_runtime::include_fsm!(player);

use fsm_runtime::{Notice, Observer, StateMachine, Step};

const DT: f32 = 0.25;

/// Updates a machine of either kind, and says what happened to it.
fn narrate<M>(name: &str, machine: &mut M) -> Option<String>
where
    M: StateMachine + for<'a> Step<Observer<'a, M>>,
{
    let mut happenings = Vec::new();
    let mut note = |notice| match notice {
        Notice::Enter(state) => happenings.push(format!("enters {state:?}")),
        Notice::Pause(state) => happenings.push(format!("pauses {state:?}")),
        Notice::Resume(state) => happenings.push(format!("resumes {state:?}")),
        _ => {}
    };
    machine.update(DT, &mut Observer::new(&mut note));
    (!happenings.is_empty()).then(|| format!("{name} {}", happenings.join(", ")))
}

fn story() -> Vec<String> {
    let (mut mob, mut player) = (mob::Machine::new(), player::Machine::new());
    let mut lines = Vec::new();
    for tick in 0..32_u8 {
        match tick {
            2 => mob.set_foe_distance(1.0),
            4 => player.fire_was_hit(),
            8 | 10 | 22 => player.fire_swing(),
            _ => {}
        }
        let news = [narrate("mob", &mut mob), narrate("player", &mut player)];
        let time = f32::from(tick) * DT;
        lines.extend(news.iter().flatten().map(|it| format!("{time:.2} s  {it}")));

        if player.is_in(player::State::ActingSwinging) {
            mob.set_health(mob.params().health - 40.0);
            mob.fire_was_hit();
        }
    }
    lines
}

fn main() {
    println!("{}", story().join("\n"));
}

#[test]
fn hurt_pauses_both_and_dying_ends_the_mob() {
    let expected = [
        "0.00 s  mob enters Acting, enters ActingPatrolling",
        "0.00 s  player enters Acting, enters ActingWalking",
        "0.50 s  mob enters ActingFighting",
        "1.00 s  player pauses ActingWalking, pauses Acting, enters Hurt, enters HurtFlinching",
        "1.50 s  player resumes Acting, resumes ActingWalking",
        "2.00 s  player enters ActingSwinging",
        "2.25 s  mob pauses ActingFighting, pauses Acting, enters Hurt, enters HurtFlinching",
        "2.25 s  player enters ActingWalking",
        "2.50 s  player enters ActingSwinging",
        "2.75 s  mob enters HurtStunned",
        "2.75 s  player enters ActingWalking",
        "4.75 s  mob resumes Acting, resumes ActingFighting",
        "5.00 s  mob enters ActingFleeing",
        "5.50 s  player enters ActingSwinging",
        "5.75 s  mob enters Dying, enters DyingFalling",
        "5.75 s  player enters ActingWalking",
        "6.75 s  mob enters DyingDead",
    ];
    assert_eq!(story(), expected);
}
