//! What a game needs around a crowd.

use fsm_runtime::crowd::Behaviors;
use fsm_runtime::{Notice, Observer};

use crate::{callbacks, door, guard, mob, sentry};

#[test]
fn columns_feed_agents_and_changes_list_those_that_moved() {
    let mut crowd = sentry::Crowd::new(5_000);
    let sentry::Columns { sees_player, alarm } = crowd.columns();
    assert_eq!((sees_player.len(), alarm.len()), (5_000, 5_000));
    (alarm[3], sees_player[4_999]) = (true, true);
    crowd.update(0.1);

    let changes = crowd
        .changes()
        .iter()
        .map(|it| (it.agent, it.from, it.to, it.event));
    let (stand, raised) = (sentry::State::IdleStand, Some(sentry::Event::Alarm));
    assert_eq!(
        changes.collect::<Vec<_>>(),
        [
            (3, stand, sentry::State::Search, None),
            (4_999, stand, sentry::State::Chase, raised)
        ]
    );
    assert_eq!(crowd.state(3), sentry::State::Search);
    assert_eq!(
        crowd.states().position(|it| it == sentry::State::Chase),
        Some(4_999)
    );
    assert!(!crowd.columns().alarm[3]);
    crowd.update(0.1);
    assert_eq!(crowd.changes(), []);
}

#[test]
fn events_reach_one_agent_or_all() {
    let mut doors = door::Crowd::new(3);
    let locked = |doors: &mut door::Crowd| {
        doors.update(0.1);
        [0, 1, 2].map(|agent| doors.is_in(agent, door::State::Locked))
    };
    assert!(doors.send(1, sentry::Event::Alarm) && !doors.send_all("knock"));
    assert_eq!(locked(&mut doors), [false, true, false]);
    assert!(doors.send_all(sentry::Event::Alarm));
    assert_eq!(locked(&mut doors), [true; 3]);
}

#[test]
fn machines_move_in_and_out_as_they_are() {
    let mut hurt = mob::Machine::new();
    hurt.fire_was_hit();
    hurt.update(0.25, &mut ());

    let mut crowd = mob::Crowd::new(64);
    assert_eq!(crowd.push(hurt), 64);
    assert_eq!(crowd.swap_remove(2), mob::Machine::new());
    assert_eq!((crowd.len(), crowd.machine(2)), (64, hurt));
    assert_eq!(
        callbacks(|it| crowd.force_state(2, mob::State::HurtStunned, it)),
        "-HurtFlinching, +HurtStunned"
    );
    assert_eq!(crowd.state(2), mob::State::HurtStunned);
}

#[test]
#[should_panic = "no agent 3 in a crowd of 3"]
fn the_spare_places_of_a_block_are_not_agents() {
    _ = guard::Crowd::new(3).state(3);
}

#[test]
fn a_removed_agents_seed_is_not_used_again() {
    let mut crowd = sentry::Crowd::with_seed(2, 10);
    crowd.swap_remove(1);
    crowd.add();
    assert_eq!(
        [0, 1].map(|it| crowd.machine(it)),
        [10, 12].map(sentry::Machine::with_seed)
    );
}

#[test]
fn callbacks_know_their_agent_and_may_fire_its_triggers() {
    #[derive(Default)]
    struct Brawl {
        agent: usize,
        fighters: Vec<usize>,
    }

    impl Behaviors for Brawl {
        type Behavior = Self;

        fn behavior(&mut self, agent: usize) -> &mut Self {
            self.agent = agent;
            self
        }
    }

    impl mob::Behavior for Brawl {
        fn enter_acting_fighting(&mut self, cx: &mut mob::Context) {
            self.fighters.push(self.agent);
            cx.set_health(90.0);
            cx.fire_was_hit();
        }
    }

    let (mut crowd, mut brawl) = (mob::Crowd::new(100), Brawl::default());
    crowd.columns().foe_distance[70..72].fill(1.0);
    crowd.update_with(0.1, &mut brawl);
    crowd.update_with(0.1, &mut brawl);
    assert_eq!(brawl.fighters, [70, 71]);
    assert_eq!(
        (crowd.state(71), crowd.columns().health[71]),
        (mob::State::HurtFlinching, 90.0)
    );
}

/// Every change in some seconds of a crowd that draws, and where its agents end up.
fn history(update: impl Fn(&mut sentry::Crowd)) -> (Vec<sentry::Change>, Vec<sentry::Machine>) {
    let (mut crowd, mut changes) = (sentry::Crowd::new(4_500), Vec::new());
    for tick in 0..6 {
        crowd
            .columns()
            .alarm
            .iter_mut()
            .skip(tick)
            .step_by(37)
            .for_each(|it| *it = true);
        update(&mut crowd);
        changes.extend(crowd.changes());
    }
    (
        changes,
        (0..crowd.len()).map(|agent| crowd.machine(agent)).collect(),
    )
}

#[test]
fn results_do_not_depend_on_the_number_of_threads() {
    let alone = history(|crowd| crowd.update(0.5));
    assert!(alone.0.len() > 10_000);
    for threads in [1, 3, 8] {
        let pool = rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap();
        assert!(history(|crowd| pool.install(|| crowd.par_update(0.5))) == alone);

        let scoped = |chunks: fsm_runtime::crowd::Chunks<_>| {
            std::thread::scope(|scope| {
                chunks.for_each(|mut chunk| _ = scope.spawn(move || chunk.update(0.5)))
            });
        };
        assert!(history(|crowd| crowd.in_chunks(threads, scoped)) == alone);
    }
}

#[test]
fn a_chunk_counts_agents_from_its_own_start() {
    let mut crowd = door::Crowd::new(200);
    let ranges = crowd.in_chunks(2, |chunks| {
        let lock_the_first = |mut chunk: door::Chunk| {
            chunk.columns().alarm[0] = true;
            chunk.update(0.1);
            chunk.range()
        };
        chunks.map(lock_the_first).collect::<Vec<_>>()
    });
    assert_eq!(ranges, [0..128, 128..200]);
    assert!(
        crowd
            .changes()
            .iter()
            .map(|change| change.agent)
            .eq([0, 128])
    );
}

#[test]
fn the_columns_of_a_clone_start_on_cache_lines() {
    let mut crowd = guard::Crowd::new(100);
    crowd.columns().health[99] = 7.0;
    for mut clone in vec![crowd; 16] {
        let health = clone.columns().health;
        assert_eq!((health.as_ptr().addr() % 64, health[99]), (0, 7.0));
    }
}

#[test]
fn an_array_holds_behaviors_and_notices_can_be_compared() {
    let (mut first, mut second) = (Vec::new(), Vec::new());
    let (mut hear_first, mut hear_second) = (|it| first.push(it), |it| second.push(it));
    let mut crowd = guard::Crowd::new(2);
    crowd.columns().was_hit[1] = true;
    let observers = &mut [
        Observer::new(&mut hear_first),
        Observer::new(&mut hear_second),
    ];
    crowd.update_with(0.1, observers);

    assert_eq!(
        first,
        [Notice::<guard::Machine>::Enter(guard::State::Patrol)]
    );
    assert_eq!(
        second.last().copied(),
        Some(Notice::Enter(guard::State::Chase))
    );
}

/// Ten guards, of which those with these indices have just fled and the last has given chase.
fn after_a_rout(fled: &[usize]) -> guard::Crowd {
    let mut crowd = guard::Crowd::new(10);
    let columns = crowd.columns();
    fled.iter().for_each(|&agent| columns.health[agent] = 0.0);
    columns.was_hit[9] = true;
    crowd.update(0.1);
    crowd
}

#[test]
fn changes_follow_a_removal() {
    let mut crowd = after_a_rout(&[2, 5]);
    let mut remove = |agent: usize| {
        crowd.swap_remove(agent);
        Vec::from_iter(crowd.changes().iter().map(|it| (it.agent, it.to)))
    };
    assert_eq!(
        remove(2),
        [(2, guard::State::Chase), (5, guard::State::Flee)]
    );
    assert_eq!(
        remove(8),
        [(2, guard::State::Chase), (5, guard::State::Flee)]
    );
    assert_eq!(remove(2), [(5, guard::State::Flee)]);
}

#[test]
fn removing_all_in_a_state_keeps_the_games_own_list_in_step() {
    let (mut crowd, mut names) = (after_a_rout(&[0, 3, 8]), Vec::from_iter(0..10));
    crowd.swap_remove_in(guard::State::Flee, |agent, machine| {
        assert_eq!(machine.state(), guard::State::Flee);
        names.swap_remove(agent);
    });
    assert_eq!((crowd.len(), &names[..]), (7, &[7, 1, 2, 9, 4, 5, 6][..]));
    let changes = crowd.changes().iter().map(|it| (names[it.agent], it.to));
    assert_eq!(Vec::from_iter(changes), [(9, guard::State::Chase)]);
}

#[test]
#[should_panic(expected = "10 agents need as many behaviors, but there are 9")]
fn too_few_behaviors_are_refused_even_if_none_is_called() {
    after_a_rout(&[]).update_with(0.1, &mut [(); 9]);
}
