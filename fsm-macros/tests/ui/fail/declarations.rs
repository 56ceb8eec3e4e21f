const FULL: f32 = 100.0;

fsm_macros::fsm! {
    mod shapes {
        params {
            untyped = 1.0,
            wide: f64,
            count: usize,
            hit: triger,
            label: &'static str,
            health: f32 = FULL,
            suffixed: i32 = 1u8,
            huge: f32 = 1e999,
            no_comma: bool
            "quoted": bool,
            sum: f32 = 1.0 + 2.0,
        }
        events { alarm(f32), 7 }
        initial A;
        state A;
    }

    mod values {
        params {
            hit: trigger = true,
            seen: bool = 1,
            health: f32 = false,
            ammo: i32 = 2.5,
            score: i32 = -2147483649,
            far: f32 = 1e39,
        }
        initial A;
        state A;
    }

    mod names {
        params { was_hit: bool, wasHit: bool, _: bool }
        events { alarm, alarm }
        initial A;
        state A { initial B; state B; }
        state A;
        state Big { initial Jump; state Jump; }
        state BigJump;
    }
}

fn main() {}
