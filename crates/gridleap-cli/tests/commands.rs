//! Runs the binary as a user would.

mod program;

use serde_json::{Value, json};
use std::fs;
use tempfile::TempDir;

struct Folder(TempDir);

struct Run {
    status: i32,
    out: String,
    err: String,
}

impl Folder {
    /// A folder with the file `map`, whose rows are joined by `/` here.
    fn with_map(rows: &str) -> Self {
        Self(TempDir::new().unwrap()).and("map", &rows.replace('/', "\n"))
    }

    fn and(self, name: &str, text: &str) -> Self {
        fs::write(self.0.path().join(name), text).unwrap();
        self
    }

    fn read(&self, name: &str) -> Vec<u8> {
        fs::read(self.0.path().join(name)).unwrap()
    }

    /// `map` is also the standard input.
    fn run(&self, words: &str) -> Run {
        let output = program::gridleap()
            .args(words.split_whitespace())
            .current_dir(&self.0)
            .stdin(fs::File::open(self.0.path().join("map")).unwrap())
            .output()
            .unwrap();
        let [out, err] = [output.stdout, output.stderr].map(|bytes| String::from_utf8(bytes).unwrap());
        Run { status: output.status.code().unwrap(), out, err }
    }

    #[track_caller]
    fn json(&self, words: &str, status: i32) -> Value {
        let run = self.run(&format!("{words} --json"));
        assert_eq!(run.status, status, "{words}: {}{}", run.out, run.err);
        serde_json::from_str(&run.out).unwrap()
    }

    #[track_caller]
    fn assert_refuses(&self, words: &str, causes: &[&str]) {
        let run = self.run(words);
        assert_eq!((run.status, run.out.as_str()), (2, ""), "{words}");
        assert!(causes.iter().all(|cause| run.err.contains(cause)), "{words}: {}", run.err);
    }
}

#[test]
fn find_draws_the_path_without_colour_in_a_pipe() {
    let run = Folder::with_map("S#E/.#./...").run("find -");
    assert_eq!((run.status, run.err.as_str()), (0, ""));
    assert!(run.out.starts_with("S#E\n*#*\n***\nFound a path from 0,0 to 2,0: cost 6, 6 steps\n"), "{}", run.out);
}

#[test]
fn edges_are_drawn_between_the_cells() {
    let run = Folder::with_map("SE/..").run("find map --thin-wall 0,0:1,0 --one-way 1,1:1,0 --one-way 0,1:1,1");
    assert!(run.out.starts_with("\n S|E\n   ^\n *>*\n\nFound"), "{}", run.out);
}

#[test]
fn the_sample_map_has_a_path() {
    let folder = Folder::with_map(include_str!("../../../maps/dungeon.txt"));
    assert_eq!(folder.json("find map", 0)["status"], "found");
}

#[test]
fn each_option_changes_the_answer() {
    for (rows, options, cost) in [
        ("S../.../..E", "", 2.828),
        ("S../.../..E", "--moves 4", 4.0),
        ("S../.../..E", "--moves HEX-odd-r", 3.0),
        ("S../..E/...", "--moves knight", 2.236),
        ("S../.../..E", "--step-costs 10,14", 28.0),
        ("S../.../..E", "--offsets 1,0;0,1=3", 8.0),
        ("S../.../..E", "--wrap xy", std::f64::consts::SQRT_2),
        ("S../.../..E", "--within 1", 2.414),
        ("S../.../..E", "--to 2,2 --to 1,0", 1.0),
        ("S../.../..E", "--from 2,1", 1.0),
        ("S../.../..E", "--portal 2,2:0,0=0.5", 0.5),
        ("S../.../..E", "--one-way-portal 2,2:0,0=0.5", 2.828),
        ("SE/..", "--thin-wall 1,0:0,0", 3.0),
        ("SE/..", "--one-way 0,0:1,0", 1.0),
        ("SE/..", "--one-way 1,0:0,0", 3.0),
        ("S#/.E", "--corners cut", std::f64::consts::SQRT_2),
        ("S#/#E", "--corners tunnel --algorithm jps", std::f64::consts::SQRT_2),
        ("E#S", "--offsets -2,0 --leap", 2.0),
        ("S9E/...", "--cost 9=9", 2.828),
        ("S,E/...", "--walls ,", 4.0),
        ("S~E/T~T", "--walkable ~", 2.0),
        ("S.../...E", "--smooth", 3.162),
        ("S.../...E", "--algorithm theta", 3.162),
        ("....../S...E./...#../......", "--size 2 --corners cut", 4.828),
        ("voxel 2 2 2", "--from 0,0,0 --to 1,1,1", 1.732),
        ("voxel 2 2 2", "--from 0,0,0 --to 1,1,1 --moves 18", 2.414),
    ] {
        let found = Folder::with_map(rows).json(&format!("find map {options}"), 0)["cost"].as_f64().unwrap();
        assert!((found - cost).abs() < 1e-3, "{rows} {options}: {found}");
    }
}

#[test]
fn paths_list_every_step_or_the_waypoints() {
    let path = |rows, options| Folder::with_map(rows).json(&format!("find map {options}"), 0)["path"].clone();
    assert_eq!(path("S.E", ""), json!([[0, 0], [1, 0], [2, 0]]));
    assert_eq!(path("SE", "--step 0.5 --moves 4"), json!([[0, 0], [0.5, 0], [1, 0]]));
    assert_eq!(path("S.../...E", "--smooth"), json!([[0, 0], [3, 1]]));
    assert_eq!(path("voxel 1 1 2", "--from 0,0,0 --to 0,0,1"), json!([[0, 0, 0], [0, 0, 1]]));
}

#[test]
fn an_incomplete_path_says_why_and_fails() {
    let folder = Folder::with_map("S..#E/...#.");
    for (options, status, cost, reason) in [
        ("", "unreachable", json!(null), "the goal 4,0 is cut off"),
        ("--to 3,0", "unreachable", json!(null), "the goal 3,0 is a wall"),
        ("--to 2,0 --size 2", "unreachable", json!(null), "too tight"),
        ("--nearest", "nearest", json!(2.0), "cut off"),
        ("--to 2,1 --limit 1 --algorithm dijkstra", "limit", json!(null), "expansions"),
        ("--to 2,1 --max-cost 2", "limit", json!(null), "cost"),
        ("--to 2,1 --max-steps 1", "limit", json!(null), "steps"),
    ] {
        let answer = folder.json(&format!("find map {options}"), 1);
        assert_eq!((&answer["status"], &answer["cost"]), (&json!(status), &cost), "{options}");
        assert!(folder.run(&format!("find map {options}")).out.contains(reason), "{options}");
    }
    let answer = folder.json("find map --to 3,0", 1);
    assert_eq!((&answer["reason"], &answer["explanation"]), (&json!("goal-blocked"), &json!("the goal 3,0 is a wall")));
    assert_eq!(folder.json("range map --budget 2 --max-cost 1", 0)["count"], 3);
    assert!(folder.run("find map --to 2,1 --heuristic manhattan").out.contains("may not be the shortest"));
}

#[test]
fn bad_input_names_its_cause() {
    let folder = Folder::with_map("S.E").and("bare", "...");
    folder.assert_refuses("find map --from 64,32", &["64,32", "0,0 to 2,0"]);
    folder.assert_refuses("find map --from 1.5,0", &["1.5,0", "0,0 to 2,0"]);
    folder.assert_refuses("find map --to here", &["--to here", "x,y"]);
    folder.assert_refuses("find bare", &["--from"]);
    folder.assert_refuses("find missing", &["missing"]);
    folder.assert_refuses("find map --moves 7", &["knight"]);
    folder.assert_refuses("find map --moves 26", &["26", "flat"]);
    folder.assert_refuses("find map --cost .=NaN", &["NaN"]);
    folder.assert_refuses("find map --cost .=2 --algorithm jps", &["JPS", "terrain"]);
    folder.assert_refuses("find map --offsets 0,0", &["zero"]);
    folder.assert_refuses("find map --step -1", &["step size"]);
    folder.assert_refuses("find map --out map.jpg", &[".png"]);
    folder.assert_refuses("find map --out nowhere/a.png", &["nowhere/a.png"]);
}

#[test]
fn pictures_show_cells_in_their_shape() {
    let folder = Folder::with_map("S#E/...");
    folder.json("find map --out a.PNG", 0);
    let mut reader = png::Decoder::new(std::io::Cursor::new(folder.read("a.PNG"))).read_info().unwrap();
    let mut pixels = vec![0; reader.output_buffer_size().unwrap()];
    let width = reader.next_frame(&mut pixels).unwrap().width as usize;
    let centre = |x: usize, y: usize| &pixels[4 * (width / 6) * ((2 * y + 1) * width + 2 * x + 1)..][..3];
    assert!(centre(1, 0).iter().all(|&level| level < 100), "the wall is dark");
    assert!(matches!(centre(1, 1), [200..=255, 0..100, 0..100]), "the path is red");

    folder.json("find map --moves hex-odd-r --out a.svg", 0);
    let svg = String::from_utf8(folder.read("a.svg")).unwrap();
    let corners = |polygon: &str| polygon.split('"').next().unwrap().split(' ').count();
    assert_eq!(svg.split("<polygon points=\"").skip(1).map(corners).collect::<Vec<_>>(), [6; 6]);
}

#[cfg(unix)]
#[test]
fn a_pipe_is_written_to_and_not_replaced() {
    use std::os::unix::fs::FileTypeExt;
    let folder = Folder::with_map("S.E");
    let pipe = folder.0.path().join("pipe.svg");
    assert!(std::process::Command::new("mkfifo").arg(&pipe).status().unwrap().success());
    let reader = std::thread::spawn({
        let pipe = pipe.clone();
        || fs::read_to_string(pipe).unwrap()
    });
    folder.json("find map --out pipe.svg", 0);
    assert!(pipe.metadata().unwrap().file_type().is_fifo());
    assert!(reader.join().unwrap().starts_with("<svg"));
}

#[test]
fn voxels_are_seen_from_three_sides() {
    let out = Folder::with_map("voxel 3 2 2/1 0 0/1 1 0").run("find map --from 0,0,0 --to 2,0,0").out;
    assert!(out.contains("x across, z down, y = 0\nS#E\n***\n"), "{out}");
    assert_eq!(out.matches("across").count(), 3);
}

#[test]
fn large_maps_are_scaled_down() {
    let out = Folder::with_map(&(".".repeat(600) + "/").repeat(400)).run("find map --from 0,0 --to 599,399").out;
    assert!(out.starts_with('S') && out.contains("E\n") && out.contains('*'), "{out}");
    assert!(out.lines().count() < 50 && out.lines().all(|line| line.len() <= 128));
}

#[test]
fn ranges_and_fields_list_their_cells() {
    let folder = Folder::with_map("S../##./E..");
    let range = folder.json("range map --budget 4 --moves 4 --to 2,0", 0);
    assert_eq!(range["cells"], json!([[0, 0], [1, 0], [2, 0], [2, 1], [2, 2]]));
    assert_eq!((&range["costs"][4], &range["path"]), (&json!(4.0), &json!([[0, 0], [1, 0], [2, 0]])));
    assert_eq!(folder.json("range map --budget 4 --to 0,2", 1)["path"], json!([]));

    let field = folder.json("field map", 0);
    assert_eq!((&field["count"], &field["costs"][0], &field["next"][0]), (&json!(7), &json!(6.0), &json!([1, 0])));
    assert!(folder.run("field map").out.starts_with("→→↓\n##↓\nE←←\n"));
    assert_eq!(folder.json("field map --to 0,1", 1)["count"], 0);
    assert_eq!(folder.json("field map --to 0,0 --value -1 --to 0,2 --value -9", 0)["costs"][0], -3.0);
}

fn tmx(attributes: &str, layers: &[&str]) -> String {
    let data = "<data encoding=\"csv\"><chunk x=\"-2\" y=\"-2\" width=\"2\" height=\"3\">0,0,1,0,0,0</chunk></data>";
    let layers: String = layers.iter().map(|name| format!("<layer name=\"{name}\">{data}</layer>")).collect();
    format!("<map {attributes} infinite=\"1\" width=\"9\" height=\"9\">{layers}</map>")
}

#[test]
fn info_lists_the_choices_and_keeps_names_harmless() {
    let folder = Folder::with_map("S#E/.#.").and("a.tmx", &tmx("", &["Rocks", "&#27;[2J"]));
    let info = folder.json("info map", 0);
    assert_eq!((&info["size"], &info["walls"], &info["regions"]), (&json!([3, 2]), &json!(2), &json!(2)));

    let info = folder.json("info a.tmx", 0);
    assert_eq!((&info["layers"], &info["walls"]), (&json!(["Rocks", "\u{1b}[2J"]), &json!(null)));
    for run in [folder.run("info a.tmx"), folder.run("find a.tmx")] {
        let text = run.out + &run.err;
        assert!(text.contains("--layer") && text.contains("[2J") && !text.contains('\u{1b}'), "{text}");
    }
}

#[test]
fn a_tiled_map_brings_its_ends_and_its_projects_classes() {
    let map = r#"<map width="2" height="2" tilewidth="8" tileheight="8"><objectgroup>
        <object type="Fence" x="8"><polyline points="0,0 0,8"/></object>
        <object name="Player" x="4" y="4"/><object name="Exit" x="12" y="4"/></objectgroup></map>"#;
    let fence =
        json!({"type": "class", "name": "Fence", "useAs": ["object"], "members": [{"name": "solid", "value": true}]});
    let folder = Folder::with_map("").and("a.tmx", map).and("types", &json!({"propertyTypes": [fence]}).to_string());
    assert_eq!(folder.json("find a.tmx --project types", 0)["path"], json!([[0, 0], [0, 1], [1, 1], [1, 0]]));
}

#[test]
fn editor_maps_keep_their_coordinates_and_neighbours() {
    let folder = Folder::with_map("").and("a.tmx", &tmx("orientation=\"staggered\"", &["Walls"]));
    let cost =
        |options| folder.json(&format!("find a.tmx --layer Walls --from -1,-2 --to -1,0 {options}"), 0)["cost"].clone();
    assert_eq!(cost(""), 2.0);
    assert_eq!(cost("--corners cut --step-costs 10,14"), 14.0);
    assert_eq!(cost("--corners cut --moves 4"), 2.0);
    folder.assert_refuses("find a.tmx --layer Walls --moves knight", &["square"]);
    folder.assert_refuses("find a.tmx --layer Walls --step 2", &["step size", "staggered"]);
}

#[test]
fn bench_counts_wrong_answers() {
    let scenario = |cost| format!("version 1\n0 maps/map 3 2 0 0 2 0 4\n0 maps/map 3 2 0 0 0 1 {cost}\n");
    let folder =
        Folder::with_map(".#./...").and("right", &scenario(1.01)).and("wrong", &scenario(1.03)).and("tiny", ".");
    for options in ["", "--threads 2", "--index", "--algorithm astar", "--offsets 1,0;0,1;0,-1"] {
        let report = folder.json(&format!("bench right {options}"), 0);
        assert_eq!((&report["queries"], &report["wrong"]), (&json!(2), &json!(0)));
        assert!(["mean_us", "setup_ms", "memory_bytes"].iter().all(|key| report[key].as_f64().unwrap() > 0.0));
    }
    let index_bytes = |options| folder.json(&format!("bench right {options}"), 0)["index_bytes"].as_u64().unwrap();
    assert!(index_bytes("") == 0 && index_bytes("--index") > 0);
    assert_eq!(folder.json("bench wrong", 1)["wrong"], 1);
    assert_eq!(folder.json("bench right --corners cut", 1)["wrong"], 1);
    assert!(folder.run("bench wrong").err.contains("line 3: expected a cost of 1.03"));
    folder.assert_refuses("bench right --map tiny", &["3x2", "1x1"]);
}

#[test]
fn bench_replays_a_changing_map() {
    let header = "version 2\nheight 1\nwidth 3\ncost 1 octile\npatch map\ncommands\n";
    let folder = Folder::with_map("type patch/patches 1/patch 0/height 1/width 1/map/@")
        .and("right", &format!("{header}Q 0 0 0 2 0 2\nP 0 0 1 0\nQ 0 0 0 2 0 -1\n"))
        .and("wrong", &format!("{header}Q 0 0 0 2 0 -1\nP 0 0 1 0\nQ 0 0 0 2 0 2\n"))
        .and("outside", &format!("{header}P 0 0 5 0\nQ 0 0 0 2 0 2\n"));
    for options in ["", "--threads 2", "--index"] {
        assert_eq!(folder.json(&format!("bench right {options}"), 0)["edits"], 1);
        assert_eq!(folder.json(&format!("bench wrong {options}"), 1)["wrong"], 2);
    }
    folder.assert_refuses("bench outside", &["line 7", "5,0"]);
}

#[test]
fn a_query_avoids_cells_or_pays_more_for_them() {
    let folder = Folder::with_map("S.E/...");
    let cost = |flags: &str| folder.json(&format!("find map --moves 4 {flags}"), 0)["cost"].clone();
    assert_eq!([cost("--avoid 1,0"), cost("--extra-cost 1,0=0.5"), cost("--extra-costs 1,0=inf")], [4.0, 2.5, 4.0]);
    for both in ["--avoid 1,0 --avoid 1,1", "--avoid 1,0;1,1"] {
        assert_eq!(folder.json(&format!("find map {both}"), 1)["status"], "unreachable");
    }
    assert_eq!(folder.json("find map --avoid 2,0", 1)["explanation"], "the goal 2,0 is avoided");
    assert_eq!(folder.json("range map --budget 9 --avoid 1,0;1,1", 0)["count"], 2);
    assert!(folder.run("find map --avoid 9,9").err.contains("off the map"));
}

#[test]
fn units_have_shapes_and_weapons() {
    let folder = Folder::with_map("...#.../......./...#...");
    assert_eq!(folder.json("find map --from 0,1 --to 5,1 --unit-size 2x1", 0)["cost"], 5.0);
    for unit in ["--size 1x2", "--footprint 0,0;0,1"] {
        assert_eq!(folder.json(&format!("find map --from 0,0 --to 5,0 {unit}"), 1)["reason"], "cut-off");
    }
    let folder = Folder::with_map("S...#E...");
    let shot = folder.json("find map --within 3", 0);
    assert_eq!((&shot["cost"], &shot["goal"]), (&json!(2.0), &json!([5, 0])));
    assert_eq!(folder.json("find map --within 3 --in-sight", 1)["goal"], Value::Null);
    assert_eq!(folder.json("range map --budget 2 --within 3 --in-sight", 0)["count"], 5);
}

#[test]
fn turns_cost_something_and_rounds_are_counted() {
    let folder = Folder::with_map("S...E");
    assert_eq!(folder.json("find map --turn-cost 0.5 --facing -1,0 --fewest-turns", 0)["cost"], 6.0);
    assert_eq!(folder.json("find map --points-per-round 1.5", 0)["rounds"], 4);
    assert_eq!(folder.json("range map --budget 3 --points-per-round 1.5", 0)["count"], 3);
}

#[test]
fn values_become_kinds_that_have_costs() {
    let folder = Folder::with_map("S~E/.~./...");
    let cost = |flags: &str| folder.json(&format!("find map --moves 4 --kinds ~=1 {flags}"), 0)["cost"].clone();
    assert_eq!([cost(""), cost("--kind-costs 1=wall"), cost("--kind-costs 0=2,1=0.5 --cost ~=3")], [2.0, 6.0, 3.5]);
    for (flags, words) in [
        ("--kinds ~=256", "from 0 to 255"),
        ("--kinds ~=1 --kinds ~=2", "more than one kind"),
        ("--kinds ~=1 --kind-costs 1=0", "the factor for kind 1"),
        ("--walls # --kind-costs 1=2", "--kinds"),
    ] {
        let run = folder.run(&format!("find map {flags}"));
        assert!(run.status == 2 && run.err.contains(words), "{flags}: {}", run.err);
    }
}

#[test]
fn a_walker_is_drawn_from_above_and_from_the_side() {
    // A floor, a step, and a tunnel under a roof.
    let walls = (0..6).map(|x| format!("{x} 0 0/")).collect::<String>() + "1 0 1/4 0 3/5 0 3";
    let folder = Folder::with_map(&format!("voxel 6 1 5/{walls}"));
    let drawn = folder.run("find map --walker height=2,climb=1,drop=3 --from 0,0,1 --to 5,0,1").out;
    let section = "....##\n.^....\nS#v**E\n######\n";
    assert!(drawn.contains("\nS^v**E\nFrom the side") && drawn.contains(section), "{drawn}");
    assert!(drawn.contains("Actions: 3 steps (*), 1 climb (^), 1 drop (v)"), "{drawn}");
    let floating = folder.run("find map --walker --from 0,0,1 --to 2,0,3").out;
    assert!(floating.contains("2,0,3 is no place to stand (the nearest in its column is 2,0,1)"), "{floating}");

    // Ground that rises gently is no wall, however high above the path it gets.
    let slope = String::from_iter((0..6).flat_map(|x| (0..=x).map(move |z| format!("/{x} 0 {z}"))));
    let drawn = Folder::with_map(&format!("voxel 6 1 9{slope}")).run("find map --walker --from 1,0,2 --to 0,0,1").out;
    assert!(drawn.contains("\nES3456\n"), "{drawn}");

    let level = Folder::with_map("..E/.H#/SH#/###");
    let actions = &level.json("find map --kinds H=2 --walker climb=0,ladders=1,2,up=-y", 1)["actions"];
    assert_eq!(*actions, json!([]));
    let actions = &level.json("find map --kinds H=2 --walker ladders=1,2,up=-y", 0)["actions"];
    assert_eq!(*actions, json!(["climb", "climb"]));
    assert!(level.run("find map --walker drop=-1").err.contains("drop is -1"));
}

#[test]
fn crowd_plans_the_first_rows_of_a_scenario_and_films_them() {
    let rows = "version 1\n0 map 5 2 0 0 4 0 4\n0 map 5 2 4 0 0 0 4\n0 map 5 2 4 0 2 1 3\n";
    let folder = Folder::with_map("...../##.##").and("scen", rows);
    let plan = folder.json("crowd scen --units 2 --effort 1 --gif film.gif", 0);
    assert_eq!([&plan["solved"], &plan["cost"], &plan["lower_bound"]], [&json!(true), &json!(11), &json!(8)]);
    assert_eq!([&plan["paths"][0][0], &plan["paths"][1][1]], [&json!([0, 0]), &json!([3, 0])]);
    assert!(plan["ms"].is_f64() && folder.read("film.gif").starts_with(b"GIF89a"));
    assert!(folder.run("crowd scen --units 1").out.starts_with("1 unit in 4 ticks: cost 4, at least 4"));
    assert_eq!(folder.json("crowd scen --units 2 --thin-wall 2,0:2,1", 1)["reason"], "impossible");
    folder.assert_refuses("crowd scen", &["unit 2's start 4,0 is taken by unit 1"]);
    folder.assert_refuses("crowd scen --units 4", &["only 3 rows"]);
    folder.assert_refuses("crowd scen --units 2 --moves knight", &["a crowd cannot be used with"]);
}
