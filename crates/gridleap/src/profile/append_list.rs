use once_cell::sync::OnceCell;

/// A list that threads can add to while others hold its items.
#[derive(Debug)]
pub(super) struct AppendList<T>(OnceCell<Box<(T, AppendList<T>)>>);

impl<T> Default for AppendList<T> {
    fn default() -> Self {
        Self(OnceCell::new())
    }
}

impl<T> AppendList<T> {
    /// The first item that matches. `new` must make one that does.
    #[inline]
    pub fn find_or_append(&self, matches: impl Fn(&T) -> bool, new: impl Fn() -> T) -> &T {
        let mut list = self;
        loop {
            let (item, rest) = &**list.0.get_or_init(|| Box::new((new(), Self::default())));
            if matches(item) {
                return item;
            }
            list = rest;
        }
    }

    pub fn iter(&self) -> impl Iterator<Item = &T> {
        std::iter::successors(self.0.get(), |node| node.1.0.get()).map(|node| &node.0)
    }

    pub fn for_each_mut(&mut self, mut visit: impl FnMut(&mut T)) {
        let mut list = self;
        while let Some(node) = list.0.get_mut() {
            visit(&mut node.0);
            list = &mut node.1;
        }
    }
}

/// Dropping the nodes one by one keeps a long list from overflowing the stack.
impl<T> Drop for AppendList<T> {
    fn drop(&mut self) {
        while let Some(mut node) = self.0.take() {
            self.0 = std::mem::take(&mut node.1.0);
        }
    }
}
