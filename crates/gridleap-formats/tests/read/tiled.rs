use crate::*;
use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::Compression;
use flate2::read::{GzEncoder, ZlibEncoder};
use ruzstd::encoding::{CompressionLevel, compress_to_vec};
use serde_json::json;
use std::io::Read;

/// Tile 36 with each flag bit, and a flagged cell with no tile.
const CELLS: [u32; 6] = [36 | 1 << 28, 0, 36 | 1 << 29, 36 | 1 << 30, 36 | 1 << 31, 1 << 31];
const DRAWN: &str = "#.#/##.";

fn packed(cells: &[u32], compression: &str) -> String {
    let raw: Vec<u8> = cells.iter().flat_map(|cell| cell.to_le_bytes()).collect();
    let mut bytes = vec![];
    match compression {
        "zlib" => _ = ZlibEncoder::new(&raw[..], Compression::fast()).read_to_end(&mut bytes).unwrap(),
        "gzip" => _ = GzEncoder::new(&raw[..], Compression::fast()).read_to_end(&mut bytes).unwrap(),
        "zstd" => bytes = compress_to_vec(&raw[..], CompressionLevel::Fastest),
        _ => bytes = raw,
    }
    BASE64_STANDARD.encode(bytes)
}

fn tmx(attributes: &str, body: &str) -> String {
    format!("<?xml version=\"1.0\"?>\n<map {attributes} width=\"3\" height=\"2\">\n{body}\n</map>\n")
}

fn layer(name: &str, csv: &str) -> String {
    format!("<layer name=\"{name}\"><data encoding=\"csv\">\n{csv}\n</data></layer>")
}

fn base64_layer(cells: &[u32], compression: &str) -> String {
    let data = packed(cells, compression);
    format!("<layer name=\"A\"><data encoding=\"base64\" compression=\"{compression}\">\n {data}\n</data></layer>")
}

fn tiles(properties: &[(u32, &str, &str)]) -> String {
    let tile = |(id, name, value): &(u32, &str, &str)| {
        format!("<tile id=\"{id}\"><properties><property name=\"{name}\" value=\"{value}\"/></properties></tile>")
    };
    properties.iter().map(tile).collect()
}

#[test]
fn every_encoding_gives_the_same_map() {
    let csv = CELLS.map(|cell| cell.to_string()).join(",\r\n");
    let xml = CELLS.map(|cell| format!("<tile gid=\"{cell}\"/>")).concat().replace(" gid=\"0\"", "");
    let mut files = vec![tmx("", &layer("A", &csv)), tmx("", &format!("<layer name=\"A\"><data>{xml}</data></layer>"))];
    let tmj = |data, compression| {
        let layer = json!({"type": "tilelayer", "name": "A", "width": 3, "height": 2, "data": data, "compression": compression});
        json!({"orientation": "isometric", "width": 3, "height": 2, "layers": [{"type": "group", "name": "G", "layers": [layer]}]})
    };
    files.push(tmj(json!(CELLS), "").to_string());
    for compression in ["", "zlib", "gzip", "zstd"] {
        files.push(tmx("", &base64_layer(&CELLS, compression)));
        files.push(tmj(json!(packed(&CELLS, compression)), compression).to_string().replace('/', "\\/"));
    }
    for file in files {
        assert_eq!(cells("", &file, "layer=A"), DRAWN, "{file}");
        assert_eq!(cells("", format!("\u{feff}{file}"), "walls=36"), DRAWN, "{file}");
        assert_survives_damage("a.tmx", file.as_bytes(), "layer=A");
    }
}

#[test]
fn nothing_is_guessed() {
    let one = tmx("", &layer("A", "1,2,0,1,1,1"));
    assert_refused(open("", &one, ""), &["--layer \"A\"", "--walls", "0 (empty), 1, 2"]);
    assert_eq!(cells("", &one, "walkable=1"), ".##/...");
    assert_eq!(cells("", &one, "layer=A cost=2:5"), ".5./...");

    let group = format!("<group name=\"G\">{}{}</group>", layer("B", "0,1,0,0,0,0"), layer("B", "0,0,0,0,0,1"));
    let many = tmx("", &(layer("A &amp; Z", "1,1,1,1,1,1") + &group));
    for words in ["", "walls=1", "layer=C"] {
        assert_refused(open("", &many, words), &["--layer", "\"A & Z\", \"G/B#1\", \"G/B#2\""]);
    }
    assert_eq!(cells("", &many, "layer=B#2"), ".../..#");
    assert_eq!(cells("", &many, "layer=G"), ".#./..#");
}

#[test]
fn tile_properties_apply_through_all_layers() {
    let properties = tiles(&[(1, "collides", "true"), (2, "cost", "3"), (3, "walkable", "false")]);
    let layers = layer("Ground", "11,12,13,13,11,11") + &layer("Top", "0,11,11,14,13,0");
    let inline = tmx("", &format!("<tileset firstgid=\"11\">{properties}</tileset>{layers}"));
    assert_eq!(cells("", &inline, ""), ".#3/#3.");
    assert_eq!(cells("", &inline, "cost=13:5"), ".#5/#5.");
    assert_eq!(cells("", &inline, "layer=Ground"), ".#3/3..");
    assert_eq!(cells("", &inline, "layer=Top"), ".##/##.");

    let external = tmx("", &format!("<tileset firstgid=\"11\" source=\"../t\"/>{layers}"));
    let tile = |id, name, value| json!({"id": id, "properties": [{"name": name, "value": value}]});
    let current = json!({"tiles": [tile(1, "collides", json!(true)), tile(2, "cost", json!(3)), tile(3, "walkable", json!(false))]});
    let old = json!({"tileproperties": {"1": {"collides": true}, "2": {"cost": 3}, "3": {"walkable": "false"}}});
    for tileset in [format!("<tileset>{properties}</tileset>"), current.to_string(), old.to_string()] {
        let file = read("", external.as_bytes(), &options(""), &mut |_| Ok(tileset.clone().into()));
        assert_eq!(drawn(&file.unwrap()), ".#3/#3.");
    }
    for words in ["", "layer=Ground", "layer=Top cost=13:5"] {
        assert_refused(open("", &external, words), &["tileset \"../t\""]);
    }
    assert_eq!(cells("", &external, "layer=Top"), ".##/##.");
}

#[test]
fn marking_only_what_is_walkable_walls_the_rest() {
    let with = |value| {
        let tileset = format!("<tileset firstgid=\"1\">{}</tileset>", tiles(&[(0, "walkable", value)]));
        tmx("", &(tileset + &layer("A", "1,2,0,1,1,1")))
    };
    assert_eq!(cells("", with("true"), ""), ".##/...");
    assert_refused(open("", with("maybe"), ""), &["walkable", "maybe"]);
}

fn infinite(attributes: &str, chunks: &[(i32, i32, u32, &str)]) -> String {
    let chunk = |&(x, y, side, csv): &(i32, i32, u32, &str)| {
        format!("<chunk x=\"{x}\" y=\"{y}\" width=\"{side}\" height=\"{side}\">{csv}</chunk>")
    };
    tmx(&format!("infinite=\"1\" {attributes}"), &layer("A", &chunks.iter().map(chunk).collect::<String>()))
}

#[test]
fn infinite_maps_keep_their_coordinates() {
    let file = open("", infinite("", &[(-2, -2, 2, "1,0,0,0"), (0, 0, 2, "0,0,0,1")]), "layer=A").unwrap();
    assert_eq!((drawn(&file).as_str(), file.origin()), ("#.../..../..../...#", Point::new(-2, -2, 0)));
}

/// The cells one step from the centre of an open map whose origin is odd.
fn neighbours(orientation: &str, axis: &str, index: &str) -> Vec<(i32, i32)> {
    let attributes = format!("orientation=\"{orientation}\" staggeraxis=\"{axis}\" staggerindex=\"{index}\"");
    let text = infinite(&attributes, &[(-3, -3, 7, &"0,".repeat(49))]);
    let map = open("", text, "layer=A").unwrap().to_map().unwrap();
    let near = map.bounds().cells().filter(|&at| map.find((0, 0), at).unwrap().cost() == Some(1.0));
    near.map(|at| (at.x, at.y)).collect()
}

#[test]
fn each_orientation_has_its_own_neighbours() {
    assert_eq!(neighbours("isometric", "y", "odd"), [(0, -1), (-1, 0), (1, 0), (0, 1)]);
    assert_eq!(neighbours("staggered", "y", "odd"), [(-1, -1), (0, -1), (-1, 1), (0, 1)]);
    assert_eq!(neighbours("staggered", "y", "even"), [(0, -1), (1, -1), (0, 1), (1, 1)]);
    assert_eq!(neighbours("staggered", "x", "odd"), [(-1, -1), (1, -1), (-1, 0), (1, 0)]);
    assert_eq!(neighbours("staggered", "x", "even"), [(-1, 0), (1, 0), (-1, 1), (1, 1)]);
    assert_eq!(neighbours("hexagonal", "y", "odd"), [(-1, -1), (0, -1), (-1, 0), (1, 0), (-1, 1), (0, 1)]);
    assert_eq!(neighbours("hexagonal", "x", "even"), [(0, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)]);
}

#[test]
fn bad_data_is_refused() {
    let refuse = |text: String, cause| assert_refused(open("", text, "layer=A"), &[cause]);
    refuse(tmx("", &layer("A", "1,2,3,4,5")), "fewer tiles");
    refuse(tmx("", &layer("A", "1,2,3,4,5,-6")), "\"-6\"");
    for compression in ["zlib", "gzip", "zstd"] {
        refuse(tmx("", &base64_layer(&[0; 100_000], compression)), "more tiles");
        let small = tmx("", &base64_layer(&CELLS, compression));
        refuse(small.replace("\"3\" height=\"2\"", "\"16000\" height=\"16000\""), "fewer tiles");
        refuse(small.replace("\"3\" height=\"2\"", "\"99999\" height=\"99999\""), "too large");
    }
    refuse(infinite("", &[(0, 0, 1, "1"), (999_999, 999_999, 1, "1")]), "too large");
    refuse(tmx("", &"<group>".repeat(10_000)), "nested");
    refuse(tmx("orientation=\"&#27;[2J\"", &layer("A", "0,0,0,0,0,0")), "\\u{1b}[2J");
}

#[test]
fn staggered_corners_follow_the_corner_rule() {
    let cost = |csv| {
        let text = infinite("orientation=\"staggered\"", &[(0, 0, 3, csv)]);
        open("", text, "layer=A").unwrap().to_map().unwrap().find((1, 0), (1, 2)).unwrap().cost()
    };
    assert_eq!(cost("0,0,0, 0,0,1, 0,0,0"), Some(2f64.sqrt()));
    assert_eq!(cost("0,0,0, 1,0,0, 0,0,0"), Some(2.0));
    assert_eq!(cost("0,0,0, 1,1,0, 0,0,0"), None);
}

#[test]
fn tile_ids_become_kinds() {
    let file = open("a.tmx", tmx("", &layer("A", "1,2,3,3,2,1")), "walls=1 kind=2-3:4").unwrap();
    assert_eq!((drawn(&file), kinds(&file)), ("#../..#".into(), vec![0, 4, 4, 4, 4, 0]));
}
