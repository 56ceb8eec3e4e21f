//! A loop that only reads and writes the bytes of a crowd of guards, and decides nothing.

use std::hint::black_box;

use divan::Bencher;

#[divan::bench(args = crate::SIZES, min_time = 0.3)]
fn same_bytes(bencher: Bencher, agents: usize) {
    let (distances, healths) = (vec![1_u32; agents], vec![2_u32; agents]);
    let (sights, states) = (vec![3_u8; agents], vec![4_u8; agents]);
    let (mut clocks, mut triggers) = (vec![5_u32; agents], vec![6_u8; agents]);
    bencher.bench_local(|| {
        let words = black_box(&distances).iter().zip(black_box(&healths));
        for (clock, (distance, health)) in black_box(&mut clocks).iter_mut().zip(words) {
            *clock ^= distance ^ health;
        }
        let bytes = black_box(&sights).iter().zip(black_box(&states));
        for (trigger, (sight, state)) in black_box(&mut triggers).iter_mut().zip(bytes) {
            *trigger ^= sight ^ state;
        }
    });
}
