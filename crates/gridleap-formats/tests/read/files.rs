//! Files on disk, with their projects beside them.

use crate::*;
use gridleap_formats::load;
use std::fs;
use std::path::Path;

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/files");

fn kept(name: &str, words: &str) -> Result<MapFile, Error> {
    load(Path::new(FOLDER).join(name), &options(words))
}

#[test]
fn each_file_gives_the_walls_that_its_editor_shows() {
    for (name, words, expected) in [
        ("shape-and-walkable.tmx", "", "..#../...../..#.."),
        ("backdrop-offset.tmx", "", "..#../..#../..#.."),
        ("tile-class.tmx", "", "..#.#/..#../..#.."),
        ("class-property.tmx", "", "..#.#/..#../..#.."),
        ("class-default.tmx", "", "..#../..#../..#.."),
        ("old-json-shapes.json", "", "..#.#/..#../..#.."),
        ("layer-collides-false.tmx", "", "..#../..#../..#.."),
        ("point-in-collision-editor.tmx", "", "..#../..#../..#.."),
        ("big-tile.tmx", "", ".###./.###./.###."),
        ("edge-line.tmx", "", "..#../...../#####"),
        ("export.lua", "", ".#"),
        ("lower-case.map", "", "..#"),
        ("lower-case.map", "cost=S:2", ".2#"),
        ("deep-grey.png", "grey=9", "#9."),
    ] {
        assert_eq!(drawn(&kept(name, words).unwrap()), expected, "{name}");
    }
    let corridor = kept("edge-line.tmx", "").unwrap().to_map().unwrap();
    assert_eq!(corridor.find((0, 1), (4, 1)).unwrap().cost(), Some(4.0));
    for name in ["grass-only.ldtk", "grass-only.ldtkl"] {
        assert_refused(kept(name, ""), &["does not say what blocks", "2 (grass)"]);
    }
}

#[test]
fn the_nearest_project_is_found() {
    let root = Path::new(env!("CARGO_TARGET_TMPDIR")).join("projects");
    drop(fs::remove_dir_all(&root));
    fs::create_dir_all(root.join("maps/town")).unwrap();
    let copy = |name, to| fs::copy(Path::new(FOLDER).join(name), root.join(to)).unwrap();
    let town = |words: &str| load(root.join("maps/town/inn.tmx"), &options(words));
    copy("class-default.tmx", "maps/town/inn.tmx");
    copy("class-default.tiled-project", "game.tiled-project");
    assert_eq!(drawn(&town("").unwrap()), "..#../..#../..#..");

    for name in ["maps/a.tiled-project", "maps/b.tiled-project"] {
        fs::write(root.join(name), "{}").unwrap();
    }
    assert_refused(town(""), &["class \"Terrain\"", "--project"]);
    assert_eq!(drawn(&town("project=tests/files/class-default.tiled-project").unwrap()), "..#../..#../..#..");
    assert_refused(town("project=missing"), &["cannot read the project"]);
    copy("class-default.tiled-project", "maps/town.tiled-project");
    assert_eq!(drawn(&town("").unwrap()), "..#../..#../..#..");
}
