use gridleap::{Axis, ErrorKind, Finder, Map, Movement, Point, Query, World};

#[test]
fn any_integers_name_a_cell() {
    let flat: [Point; 5] = [(3, 4).into(), (3u8, 4).into(), [3u16, 4].into(), (3, 4usize).into(), [3i64, 4].into()];
    assert_eq!(flat, [Point::new(3, 4, 0); 5]);
    assert_eq!([Point::from((3u32, 4, 5)), Point::from([3u64, 4, 5])], [Point::new(3, 4, 5); 2]);
    assert_eq!([Point::from((-3i8, 4)), (-3i16, 4).into(), (-3isize, 4).into()], [Point::new(-3, 4, 0); 3]);
}

#[test]
fn a_number_past_i32_is_off_every_map() {
    // Each of these would be on the map if it were cut down to 32 bits.
    let far: [Point; 5] = [
        (u32::MAX, 0).into(),
        [0, usize::MAX].into(),
        (1u64 << 32, 0).into(),
        (i64::MIN, 0).into(),
        [0, 0, 1i64 << 32].into(),
    ];
    let map = Map::open([8, 8]).unwrap().with_origin((-4, -4)).unwrap().with_wrap(&[Axis::X, Axis::Y]).unwrap();
    let world = World::new(Movement::four()).unwrap();
    for cell in far {
        assert_eq!(map.get(cell).unwrap_err().kind(), ErrorKind::OutOfBounds);
        assert_eq!(map.find((0, 0), cell).unwrap_err().kind(), ErrorKind::OutOfBounds);
        assert!(Finder::new().find(&world.cells(|_| true), &Query::new(cell, (0, 0))).is_err());
    }
}

#[cfg(feature = "glam")]
#[test]
fn glam_vectors_convert_both_ways() {
    use glam::{IVec2, IVec3, UVec2, UVec3};
    let end = Map::open([5, 5]).unwrap().find(IVec2::ZERO, UVec2::new(3, 4)).unwrap().found().unwrap().end();
    assert_eq!((IVec2::from(end), UVec2::try_from(end)), (IVec2::new(3, 4), Ok(UVec2::new(3, 4))));
    assert_eq!(IVec3::from(Point::from(IVec3::new(1, -2, 3))), IVec3::new(1, -2, 3));
    assert_eq!(Point::from(UVec3::new(1, u32::MAX, 3)), Point::new(1, i32::MAX, 3));
    assert!(UVec3::try_from(Point::new(1, 2, -3)).is_err());
}

#[cfg(feature = "mint")]
#[test]
fn mint_vectors_convert_both_ways() {
    use mint::{Point2, Point3, Vector2, Vector3};
    let point = Point::new(1, -2, 3);
    assert_eq!([Point::from(Point3::<i32>::from(point)), Point::from(Vector3::<i32>::from(point))], [point; 2]);
    assert_eq!(
        [Point::from(Point2::<i32>::from(point)), Point::from(Vector2::<i32>::from(point))],
        [Point::new(1, -2, 0); 2]
    );
    assert_eq!(Point::from(Point2 { x: u32::MAX, y: 2 }), Point::new(i32::MAX, 2, 0));
    assert!(Vector2::<u32>::try_from(point).is_err());
}
