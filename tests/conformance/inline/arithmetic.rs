fsm_macros::fsm! {
    pub mod arithmetic {
        params {
            big: i32 = 2_000_000_000,
            zero: i32,
            a: i32,
            b: i32,
            c: i32,
            x: f32,
            y: f32,
            z: f32 in ..=9.0,
        }
        initial Only;
        state Only {
            on enter set {
                a = big + big,
                b = -7 % 3 + 5 % zero,
                c = round(-2.5) + floor(zero / zero),
                x = 7 / 2,
                y = (zero / zero).min(1.5),
                z = 1 / zero,
            };
        }
    }
}
