//! The way that one run of an update takes at each test. Running it again with the last open
//! choice changed, until none is left, visits every way.

/// A set of up to eight options.
pub type Options = u8;

#[derive(Clone, Debug, Default)]
pub struct Trail {
    /// The option that is taken at each test, and those still to be tried.
    turns: Vec<(Options, Options)>,
    position: usize,
}

impl Trail {
    pub fn rewind(&mut self) {
        self.position = 0;
    }

    /// The number of the option to take, or `None` if the trail leads where this run cannot go.
    pub fn choose(&mut self, possible: Options) -> Option<usize> {
        if self.position == self.turns.len() {
            self.turns.push(first_and_rest(possible));
        }
        let (taken, _) = self.turns[self.position];
        self.position += 1;
        (taken & possible != 0).then(|| taken.trailing_zeros() as usize)
    }

    /// Moves on to the next way, and returns whether there is one.
    pub fn advance(&mut self) -> bool {
        while let Some((_, left)) = self.turns.pop() {
            if left != 0 {
                self.turns.push(first_and_rest(left));
                return true;
            }
        }
        false
    }
}

fn first_and_rest(options: Options) -> (Options, Options) {
    let first = options & options.wrapping_neg();
    (first, options & !first)
}
