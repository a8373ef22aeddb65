use crate::*;
use gridleap::Point;

#[test]
fn standard_symbols_in_either_case() {
    let file = open("", "0.S1#\nxX@e0\n", "").unwrap();
    assert_eq!(drawn(&file), "...##/###..");
    assert_eq!((file.starts(), file.goals()), (vec![Point::new(2, 0, 0)], vec![Point::new(3, 1, 0)]));
}

#[test]
fn saving_changes_nothing() {
    for (text, expected) in [("S.#\n.#.\n..E\n", "..#/.#./..."), ("#####\n#S E#\n#####\n", "#####/#...#/#####")] {
        for bytes in as_saved(text) {
            assert_eq!(cells("a.TXT", &bytes, ""), expected, "{}", bytes.escape_ascii());
        }
    }
}

#[test]
fn space_is_floor_at_the_edges_too() {
    assert_eq!(cells("", "S# \n # \n  E\n", ""), ".#./.#./...");
    assert_eq!(cells("", "..#\n.. \n", ""), "..#/...");
    assert_eq!(cells("", "# #\n# #\n", ""), "#.#/#.#");
    let options = Options { walkable: vec![" ".into()], ..Options::default() };
    let file = read("", b"    \nS#E \n    \n", &options, &mut no_companions).unwrap();
    assert_eq!(drawn(&file), "..../.#../....");
}

#[test]
fn doubtful_blanks_are_refused() {
    assert_refused(open("", "S # \n  E\n#  \n", ""), &["line 1, column 4", "space"]);
    assert_refused(open("", "S#  \n #\n #E \n", ""), &["line 2, column 3"]);
    assert_refused(open("", "  S.#\n  ..E\n", ""), &["line 1, column 1", "indent"]);
    // As floor, these would open a way round the wall.
    assert_refused(open("", "S # \n### \nE # \n", ""), &["line 1, column 4", "end of every line"]);
    assert_refused(open("", "S#E\n # \n   \n", ""), &["line 3, column 1", "row of spaces"]);
    assert_refused(open("", "   \nS#E\n # \n", ""), &["line 1, column 1", "row of spaces"]);
}

#[test]
fn separators_are_not_cells() {
    for text in ["0 1 0\n0 0 1\n", "0,1,0\n0,0,1\n", "0; 1; 0\n0; 0; 1\n", "0\t1\t0\n0\t0\t1\n"] {
        assert_eq!(cells("", text, ""), ".#./..#");
    }
    assert_eq!(cells("", ".,#\n.,.\n", "cost=,:2"), ".2#/.2.");
}

#[test]
fn the_legend_decides() {
    let text = "S~T\n.#E\n";
    assert_eq!(cells("", text, "walls=T"), "..#/...");
    assert_eq!(cells("", text, "walkable=~"), "..#/##.");
    assert_eq!(cells("", text, "cost=~:3 cost=T:5"), ".35/.#.");
    assert_eq!(cells("", "xX.", "walls=x"), "##.");
    assert_eq!(open("", text, "walls=T,q").unwrap().contents().notes, ["no cell has the value \"q\""]);
    assert_refused(open("", text, "walls=T cost=T:2"), &["--cost and --walls", "T"]);
    assert_refused(open("", text, "walls=T walkable=."), &["not both"]);
    assert_refused(open("", text, "walls=T#"), &["\"T#\"", "single symbols"]);
    assert_refused(open("", text, "layer=a"), &["--layer", "text"]);
    assert_refused(open("", text, "walls=T cost=~:NaN"), &["the cost of \"~\" is NaN"]);
}

#[test]
fn errors_give_the_place() {
    assert_refused(open("m.txt", "...\n.é?\n", ""), &["m.txt: line 2, column 2", "\"é\"", "\"?\"", "--walls"]);
    assert_refused(open("", "...\n..\n...\n", ""), &["line 2, column 3", "2 wide"]);
    assert_refused(open("", ".\u{1b}.", "walls=#"), &["column 2", "\\u{1b}"]);
    assert_refused(open("a.jpg", b"\xff\xd8\xff\xe0\0\x10JFIF", ""), &["not text"]);
    assert_refused(open("", "", ""), &["empty"]);
    assert_refused(open("", "\n \n", ""), &["empty"]);
    assert!(open("", "?", "").unwrap_err().with_keywords().contains("walkable=, walls= or costs="));
}

#[test]
fn a_value_with_a_kind_is_open_unless_it_is_named_a_wall() {
    for (words, cells) in [("", "..#"), ("cost=~:3", ".3#"), ("walkable=.", "..#"), ("walls=~,#", ".##")] {
        let file = open("a.txt", ".~#", &format!("kind=~:7 {words}")).unwrap();
        assert_eq!((drawn(&file), kinds(&file)), (cells.into(), vec![0, 7, 0]), "{words}");
    }
    assert_refused(open("a.txt", ".~#", "kind=~:1 kind=~:2"), &["\"~\"", "more than one kind"]);
    assert_refused(open("a.txt", "..#", "kind=water:1"), &["\"water\" is not a value"]);
}
