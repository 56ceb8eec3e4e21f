//! Reflection hands out references to fields, and a machine has none to give. So an agent lends a
//! copy of its state and parameters, and takes up the edits before its machine is next used.

use std::fmt::{self, Debug, Formatter};
use std::sync::OnceLock;

use crate::agent::Steppable;

pub(crate) struct Mirror<M: Steppable>(OnceLock<Box<Image<M>>>);

pub(super) struct Image<M: Steppable> {
    pub(super) state: M::Leaf,
    pub(super) params: M::Inputs,
    is_lent: bool,
    /// The machine with the edits, for questions that come before the mirror can be closed.
    edited: OnceLock<M>,
}

impl<M: Steppable> Mirror<M> {
    pub(super) fn show(&self, machine: &M) -> &Image<M> {
        self.0.get_or_init(|| {
            let (state, params) = M::shown(machine);
            let (is_lent, edited) = Default::default();
            Box::new(Image {
                state,
                params,
                is_lent,
                edited,
            })
        })
    }

    pub(super) fn lend(&mut self, machine: &M) -> &mut Image<M> {
        self.show(machine);
        let image = self.0.get_mut().expect("`show` has made it");
        (image.is_lent, image.edited) = (true, OnceLock::new());
        image
    }

    #[inline]
    pub(crate) fn edited<'a>(&'a self, machine: &'a M) -> &'a M {
        match self.0.get() {
            Some(image) if image.is_lent => image.edited.get_or_init(|| {
                let mut machine = machine.clone();
                M::conform(&mut machine, &image.state, &image.params);
                machine
            }),
            _ => machine,
        }
    }

    /// Applies the edits, and forgets an image that is about to go stale.
    #[inline]
    pub(crate) fn close(&mut self, machine: &mut M) {
        if self.0.get_mut().is_some() {
            self.close_image(machine);
        }
    }

    #[cold]
    fn close_image(&mut self, machine: &mut M) {
        *machine = self.edited(machine).clone();
        self.0.take();
    }
}

impl<M: Steppable> Default for Mirror<M> {
    fn default() -> Self {
        Self(OnceLock::new())
    }
}

impl<M: Steppable> Clone for Mirror<M> {
    fn clone(&self) -> Self {
        let copy = self.0.get().map(|image| Image {
            state: image.state.clone(),
            params: image.params.clone(),
            is_lent: image.is_lent,
            edited: image.edited.clone(),
        });
        Self(copy.map_or_else(OnceLock::new, |it| Box::new(it).into()))
    }
}

impl<M: Steppable> Debug for Mirror<M> {
    fn fmt(&self, f: &mut Formatter) -> fmt::Result {
        f.debug_struct("Mirror").finish_non_exhaustive()
    }
}
