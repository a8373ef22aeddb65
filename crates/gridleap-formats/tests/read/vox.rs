use crate::*;
use gridleap::Point;

fn numbers(numbers: &[i32]) -> Vec<u8> {
    numbers.iter().flat_map(|n| n.to_le_bytes()).collect()
}

fn chunk(id: &str, content: &[Vec<u8>]) -> Vec<u8> {
    let content = content.concat();
    [id.as_bytes(), &numbers(&[content.len() as i32, 0]), &content].concat()
}

fn dict(pairs: &[[&str; 2]]) -> Vec<u8> {
    let strings = pairs.as_flattened().iter().flat_map(|text| [numbers(&[text.len() as i32]), text.as_bytes().into()]);
    [numbers(&[pairs.len() as i32])].into_iter().chain(strings).flatten().collect()
}

fn file(chunks: &[Vec<u8>]) -> Vec<u8> {
    let chunks = chunks.concat();
    [b"VOX ", &numbers(&[150])[..], b"MAIN", &numbers(&[0, chunks.len() as i32]), &chunks].concat()
}

fn model(size: [i32; 3], voxels: &[[u8; 4]]) -> Vec<u8> {
    [chunk("SIZE", &[numbers(&size)]), chunk("XYZI", &[numbers(&[voxels.len() as i32]), voxels.concat()])].concat()
}

fn transform(id: i32, child: i32, attributes: &[[&str; 2]], frame: &[[&str; 2]]) -> Vec<u8> {
    chunk("nTRN", &[numbers(&[id]), dict(attributes), numbers(&[child, -1, -1, 1]), dict(frame)])
}

/// Two copies of a 3x1x1 bar with a voxel at its start, in a group that is moved by 10 along x.
fn scene(attributes: &[[&str; 2]], frame: &[[&str; 2]], group: [i32; 2]) -> Vec<u8> {
    file(&[
        model([3, 1, 1], &[[0, 0, 0, 7]]),
        transform(0, 1, &[], &[["_t", "10 0 0"]]),
        chunk("nGRP", &[numbers(&[1, 0, 2]), numbers(&group)]),
        transform(2, 4, &[], &[]),
        transform(3, 4, attributes, frame),
        chunk("nSHP", &[numbers(&[4, 0, 1, 0, 0])]),
    ])
}

#[test]
fn voxels_are_walls_or_go_by_colour() {
    let bytes = file(&[model([2, 1, 2], &[[1, 0, 0, 5], [0, 0, 1, 9]])]);
    assert_eq!(cells("", &bytes, ""), ".#/#.");
    assert_eq!(cells("", &bytes, "cost=9:4"), ".#/4.");
    assert_eq!(cells("", &bytes, "walkable=5"), "#./##");
    assert_survives_damage("a.vox", &bytes, "");
}

#[test]
fn scenes_have_world_coordinates() {
    let moved = open("", scene(&[], &[["_t", "1 1 0"]], [2, 3]), "").unwrap();
    assert_eq!((drawn(&moved).as_str(), moved.origin()), ("#.../.#..", Point::new(9, 0, 0)));
    // A quarter turn, (x, y) to (-y, x), takes the voxel at x = -1 to y = -1.
    let turned = open("", scene(&[], &[["_r", "17"], ["_t", "2 0 0"]], [2, 3]), "").unwrap();
    assert_eq!((drawn(&turned).as_str(), turned.origin()), ("..#/#../...", Point::new(9, -1, 0)));
    let lone = open("", scene(&[["_hidden", "1"]], &[], [2, 3]), "").unwrap();
    assert_eq!((drawn(&lone).as_str(), lone.origin()), ("#..", Point::default()));
    assert_survives_damage("a.vox", &scene(&[], &[["_r", "17"], ["_t", "2 0 0"]], [2, 3]), "");
}

#[test]
fn frames_need_a_choice() {
    let bytes = file(&[model([2, 1, 1], &[[0, 0, 0, 1]]), model([2, 1, 1], &[[1, 0, 0, 1]])]);
    assert_refused(open("", &bytes, ""), &["--level"]);
    assert_eq!(cells("", &bytes, "level=1"), ".#");
}

#[test]
fn damage_is_refused() {
    assert_refused(open("", scene(&[], &[], [2, 0]), ""), &["loop"]);
    assert_refused(open("", scene(&[], &[["_r", "0"]], [2, 3]), ""), &["damaged"]);
    assert_refused(open("", scene(&[], &[["_t", "9999 9999 9999"]], [2, 3]), ""), &["too large"]);
    assert_refused(open("", file(&[model([1, 1, 1], &[[1, 0, 0, 1]])]), ""), &["outside"]);
    let short = [model([1, 1, 1], &[]), chunk("XYZI", &[numbers(&[9])])];
    assert_refused(open("", file(&short), ""), &["unreadable"]);
}

#[test]
fn colours_and_air_become_kinds() {
    let file = open("", file(&[model([2, 1, 2], &[[1, 0, 0, 5], [0, 0, 1, 9]])]), "kind=9:2 kind=0:1").unwrap();
    assert_eq!((drawn(&file), kinds(&file)), (".#/..".into(), vec![1, 0, 2, 1]));
}
