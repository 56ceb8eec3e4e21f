//! What `send` accepts.

/// An event of any machine, or a name. Spelling does not matter: `wasHit` is `was_hit`.
///
/// Only generated code and the `fsm` crates implement this trait, so later releases may change its
/// methods. To send a type of your own, give it `AsRef<str>` and pass a reference.
pub trait Signal {
    /// Stands for the name, so that sending an event keeps no strings in the binary.
    #[doc(hidden)]
    fn key(&self) -> u64;
}

impl<T: AsRef<str> + ?Sized> Signal for &T {
    fn key(&self) -> u64 {
        name_key((*self).as_ref())
    }
}

/// The FNV-1a hash of a name's snake case form, without building that form.
#[must_use]
pub fn name_key(name: &str) -> u64 {
    let mut hash: u64 = 0xCBF2_9CE4_8422_2325;
    let mut absorb = |character: char| {
        // A sigma has a lower case of its own at the end of a word.
        let character = if character == 'ς' { 'σ' } else { character };
        hash = (hash ^ u64::from(character)).wrapping_mul(0x0100_0000_01B3);
    };
    for run in name
        .split(|character: char| !character.is_alphanumeric())
        .filter(|run| !run.is_empty())
    {
        absorb('_');
        let mut last_cased: Option<char> = None;
        let mut characters = run.chars().peekable();
        while let Some(character) = characters.next() {
            let before_lower = characters.peek().is_some_and(|next| next.is_lowercase());
            if character.is_uppercase()
                && last_cased.is_some_and(|last| last.is_lowercase() || before_lower)
            {
                absorb('_');
            }
            if character.is_lowercase() || character.is_uppercase() {
                last_cased = Some(character);
            }
            character.to_lowercase().for_each(&mut absorb);
        }
    }
    hash
}

#[cfg(test)]
mod tests {
    extern crate std;

    use std::collections::HashMap;
    use std::string::String;

    use heck::ToSnakeCase;

    use super::name_key;

    #[test]
    fn names_share_a_key_exactly_when_they_share_a_snake_case_form() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut forms = HashMap::new();
        for _ in 0..20_000 {
            let letters = ['a', 'b', 'A', 'B', '2', '_', ' ', 'ü', 'Ü', '敵'];
            let name: String = (0..random.usize(1..7))
                .map(|_| letters[random.usize(..letters.len())])
                .collect();
            let snake = name.to_snake_case();
            assert_eq!(name_key(&name), name_key(&snake), "{name}");
            assert_eq!(
                forms.entry(name_key(&name)).or_insert(snake.clone()),
                &snake
            );
        }
    }
}
