use crate::*;
use gridleap_formats::{Action, Scenario, read_patches};

const MAP: &str = "type octile\nheight 2\nwidth 4\nmap\n.GS@\nOTW.\n";

#[test]
fn maps_follow_their_own_symbols() {
    for bytes in as_saved(MAP) {
        assert_eq!(cells("a.MAP", &bytes, ""), "...#/###.", "{}", bytes.escape_ascii());
    }
    assert_eq!(cells("", MAP, "cost=S:2 cost=W:4"), "..2#/##4.");
    assert!(open("", MAP, "").unwrap().starts().is_empty());
}

#[test]
fn voxel_maps_list_their_walls() {
    for bytes in as_saved("voxel 2 1 2\n1 0 0\n0 0 1\n1 0 0\n") {
        let file = open("a.3dmap", &bytes, "").unwrap();
        assert_eq!((drawn(&file).as_str(), file.contents().values[1].count), (".#/#.", 2));
    }
}

#[test]
fn bad_maps_are_refused() {
    assert_refused(open("", MAP.replace("height 2", "height 3"), ""), &["2 of 3 rows"]);
    assert_refused(open("", MAP.replace("height 2", "height 1"), ""), &["line 6", "more rows"]);
    assert_refused(open("", MAP.replace("W.", "W"), ""), &["line 6, column 4"]);
    assert_refused(open("", MAP.replace('G', "?"), ""), &["line 5, column 2"]);
    assert_refused(open("", MAP.replace('2', "999999999999"), ""), &["too large"]);
    assert_refused(open("", "voxel 9999 9999 9999\n", ""), &["too large"]);
    assert_refused(open("", "voxel 2 2 2\n0 2 0\n", ""), &["line 2", "outside"]);
    assert_refused(open("", "voxel 2 2 2\n0 a 0\n", ""), &["line 2, column 3"]);
    assert_survives_damage("a.3dmap", MAP.as_bytes(), "");
}

fn actions(bytes: impl AsRef<[u8]>) -> (Scenario, Vec<Action>) {
    let scenario = Scenario::read("", bytes.as_ref()).unwrap();
    let actions = scenario.steps.iter().map(|step| step.action).collect();
    (scenario, actions)
}

#[test]
fn scenarios_of_every_kind() {
    let query = Action::Query { start: (1, 0).into(), goal: (3, 1).into(), cost: Some(2.5) };
    for bytes in as_saved("version 1\n7\tmy maps/a.map\t4\t2\t1 0 3 1\t2.5\n") {
        let (scenario, actions) = actions(bytes);
        assert_eq!(
            (scenario.map.as_deref(), scenario.size, actions),
            (Some("my maps/a.map"), Some([4, 2]), vec![query])
        );
    }
    let (scenario, voxel) = actions("version 1\na.3dmap\n1 0 0 3 1 0 2.5 1.01\n");
    assert_eq!((scenario.map.as_deref(), voxel), (Some("a.3dmap"), vec![query]));

    let (scenario, changing) =
        actions("version 2\nheight 2\nwidth 4\ncost 1 octile\npatch a.patch\ncommands\nP 0 5 1 0\nQ 0 1 0 3 1 -1\n");
    assert_eq!((scenario.patches.as_deref(), scenario.size), (Some("a.patch"), Some([4, 2])));
    let blocked = Action::Query { start: (1, 0).into(), goal: (3, 1).into(), cost: None };
    assert_eq!(changing, [Action::Patch { id: 5, at: (1, 0).into() }, blocked]);
}

#[test]
fn bad_scenarios_are_refused() {
    for (text, cause) in [
        ("version 1\n", "no queries"),
        ("version 3\n", "version 3"),
        ("version 1\n0 a.map 4 2 1 0 3 2.5\n", "line 2"),
        ("version 1\n0 a.map 4 2 1 0 3 1 2,5\n", "10 fields"),
        ("version 1\n0 a.map 4 2 1.5 0 3 1 2\n", "line 2, column 13"),
        ("version 1\n0 a.map 4 2 1 0 3 1 2\n0 b.map 4 2 1 0 3 1 2\n", "another map"),
    ] {
        let message = Scenario::read("", text.as_bytes()).unwrap_err().to_string();
        assert!(message.contains(cause), "{message}");
    }
}

#[test]
fn patches_come_in_order() {
    let text = "type patch\npatches 2\npatch 0\nheight 1\nwidth 2\nmap\n.@\npatch 1\nheight 2\nwidth 1\nmap\n@\n.\n";
    let patches = read_patches("", text.as_bytes(), &options("")).unwrap();
    assert_eq!(patches.iter().map(drawn).collect::<Vec<_>>(), [".#", "#/."]);
    let short = read_patches("", text.replace("patches 2", "patches 3").as_bytes(), &options(""));
    assert!(short.unwrap_err().to_string().contains("3 patches"));
}
