//! Worlds that are read a tile at a time, and Jump Point Search in worlds.

use crate::generate::{chance, for_seeds, pick, world_scene};
use crate::judge::{Ask, run_in_world};
use crate::model::Model;
use gridleap::{Algorithm, Bounds, Finder, Point, Scene, World};
use std::cell::RefCell;
use std::collections::BTreeSet;

/// It calls every cell past the bounds open, and adds each tile that it is asked for to `asked`.
fn tiled_scene<'a>(model: &'a Model, world: &'a World, asked: &'a RefCell<BTreeSet<Point>>) -> Scene<'a> {
    let bounds = Bounds::new(model.origin, Point::from(model.origin) + model.size.map(|side| side - 1).into());
    model.with_callbacks(world.tiles(move |corner| {
        assert!(asked.borrow_mut().insert(corner), "{corner} was asked for twice");
        let is_open = |cell: Point| !bounds.contains(cell) || model.cells[model.slot(cell.into())].is_some();
        Ok((0..64).map(|bit| u64::from(is_open(corner + Point::new(bit % 8, bit / 8, 0))) << bit).sum())
    }))
}

#[test]
fn any_query_on_tiles() {
    for_seeds(400, |rng| {
        let model = Model::any(rng);
        if let Some(world) = model.world().filter(|_| model.cells.iter().flatten().all(|&cost| cost == 1.0)) {
            // Lines of sight read the world for themselves.
            let (asked, ask) = (RefCell::default(), Ask { in_sight: false, ..Ask::any(rng, &model) });
            run_in_world(&mut Finder::new(), &model, &tiled_scene(&model, &world, &asked), &ask);
        }
    });
}

#[test]
fn jumping_across_many_tiles() {
    let finder = RefCell::new(Finder::new());
    for_seeds(150, |rng| {
        // Blocks have 64 cells a side, and past 1024 cells they share their slots.
        let size = pick(rng, &[[40, 40, 1], [25, 30, 1], [17, 9, 1], [70, 70, 1], [1200, 3, 1], [3, 1200, 1]]);
        let mut model = Model::plain(rng, size);
        model.unit = crate::model::Unit::Square(pick(rng, &[1, 1, 1, 2]));
        let (world, finder) = (model.world().unwrap(), &mut *finder.borrow_mut());
        let mut ask = Ask::plain(model.random_end(rng), model.random_end(rng), Algorithm::JumpPoint);
        ask.goals.extend((0..pick(rng, &[0, 0, 0, 3])).map(|_| model.random_cell(rng)));
        ask.within = if chance(rng, 20) { 3.3 } else { 0.0 };
        let by_tiles = run_in_world(finder, &model, &tiled_scene(&model, &world, &RefCell::default()), &ask);
        assert_eq!(by_tiles, run_in_world(finder, &model, &world_scene(&model, &world), &ask));
    });
}
