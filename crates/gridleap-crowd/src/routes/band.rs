use gridleap::Result;
use gridleap::memory::{bytes_of, filled};

/// A value for each tile, stored only for a range of tiles that grows as they are written. Tiles are numbered
/// row by row, so a short search keeps to a few rows of them.
#[derive(Debug, Default)]
pub struct Band<T> {
    first: usize,
    values: Vec<T>,
}

impl<T: Copy + Default> Band<T> {
    #[inline(always)]
    pub fn get(&self, tile: usize) -> T {
        self.values.get(tile.wrapping_sub(self.first)).copied().unwrap_or_default()
    }

    /// `tiles` is how many there are.
    #[inline(always)]
    pub fn entry(&mut self, tile: usize, tiles: usize) -> Result<&mut T> {
        if tile.wrapping_sub(self.first) >= self.values.len() {
            self.grow(tile, tiles)?;
        }
        Ok(&mut self.values[tile - self.first])
    }

    #[cold]
    fn grow(&mut self, tile: usize, tiles: usize) -> Result<()> {
        if self.values.is_empty() {
            self.first = tile;
        }
        let (margin, old_end) = (self.values.len() / 2 + 8, self.first + self.values.len());
        let (first, end) = (self.first.min(tile.saturating_sub(margin)), old_end.max(tiles.min(tile + margin)));
        let mut values = filled(T::default(), end - first)?;
        values[self.first - first..old_end - first].copy_from_slice(&self.values);
        (self.first, self.values) = (first, values);
        Ok(())
    }

    pub fn memory(&self) -> usize {
        bytes_of(&self.values)
    }
}
