//! On rugged ground the loop expands whole buckets at once, which must change nothing but its speed.

use gridleap::{Algorithm, Edge, Finder, Inspect, Map, Movement, Query, Spread};

#[test]
fn waves_give_what_single_expansions_give() {
    let mut dice = 1_u64;
    let mut roll = |sides: u64| {
        dice = dice.wrapping_mul(6364136223846793005).wrapping_add(1);
        ((dice >> 33) % sides) as i32
    };
    let mut finder = Finder::new();
    for (turn, movement) in [Movement::four(), Movement::eight()].into_iter().cycle().take(30).enumerate() {
        let cell = |_| (roll(8) > 0).then(|| 0.3 * f64::from(1 + roll(9)));
        let mut map = Map::from_fn([70, 50], cell).unwrap().with_movement(movement).unwrap();
        for _ in 0..if turn % 5 == 0 { 200 } else { 0 } {
            let (x, y) = (roll(69), roll(50));
            map.set_edge((x, y), (x + 1, y), Edge::Wall).unwrap();
        }
        let (start, goal) = ((roll(70), roll(50)), (roll(70), roll(50)));
        let query = Query::new(start, goal);
        let outcome = finder.find(&map, &query).unwrap();
        // An observer makes the loop expand one node at a time.
        assert_eq!(finder.find_observed(&map, &query, |_| {}).unwrap(), outcome);
        finder.start(&map, &query).unwrap();
        assert_eq!(std::iter::repeat_with(|| finder.advance(&map, 7).unwrap()).flatten().next().unwrap(), outcome);

        let Some(path) = outcome.path.filter(|_| map.is_open(start)) else { continue };
        let field = finder.spread(&map, &Spread::to_goals([goal])).unwrap();
        let stepped = finder.find(&map, &query.algorithm(Algorithm::AStar)).unwrap().cost();
        for cost in [stepped, map.price(&path).unwrap(), field.on(&map).unwrap().cost(start).unwrap()] {
            assert!((cost.unwrap() - path.cost()).abs() < 1e-4);
        }
    }
}
