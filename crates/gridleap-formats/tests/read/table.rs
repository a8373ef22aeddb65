use crate::*;

const CLEAN: &str = "0,1,0,0\n0,0,1,1\n1,0,0,0\n";

#[test]
fn saving_changes_nothing() {
    let variants = [
        CLEAN.replace(',', ";"),
        CLEAN.replace(',', "\t"),
        CLEAN.replace(',', " , "),
        CLEAN.replace(',', ",\t"),
        CLEAN.replace('0', "\"0\"").replace('1', "1.0"),
        CLEAN.replacen('\n', "\n,,,\n", 1),
        format!("{CLEAN},,,\n,,,\n"),
        format!("sep=;\n{}", CLEAN.replace(',', ";")),
        format!("Dungeon,,,\nExported,2024,,\n,,,\n{CLEAN}"),
        format!("A,B,C,D\n{CLEAN}"),
    ];
    for bytes in variants.map(String::into_bytes).into_iter().chain(as_saved(CLEAN)) {
        assert_eq!(cells("a.CSV", &bytes, ""), ".#../..##/#...", "{}", bytes.escape_ascii());
    }
}

#[test]
fn a_sheet_may_leave_its_floor_blank() {
    let file = open("a.csv", ",,\nS,x,\n,,\n,x,E\n", "").unwrap();
    assert_eq!(drawn(&file), ".../.#./.../.#.");
    assert_eq!(file.goals(), [(2, 3).into()]);
    assert_eq!(cells("a.csv", "S,,x,\nx,x,x,\n,,,\n", ""), "..#/###");
    assert_refused(open("a.csv", "S,,\nx,x,\nE,,\n", ""), &["line 1, column 3", "floor or left over"]);
    assert_refused(open("a.csv", "S,x,E\n,x,\n,,\n", ""), &["line 3, column 1", "floor or left over"]);
}

#[test]
fn values_of_any_kind() {
    assert_eq!(cells("a.csv", "-1,17\n4,-1\n", "walkable=-1 cost=4.0:2"), ".#/2.");
    assert_eq!(cells("a.csv", "wall,grass,mud\ngrass,grass,Wall\n", "walls=wall cost=mud:3"), "#.3/..#");
    assert_eq!(cells("a.csv", "3,9,5\n12,4,13\n", "walls=5-12"), ".##/#..");
}

#[test]
fn doubts_are_refused() {
    assert_refused(open("a.csv", "0,1\r\n\r\n0,7\r\n", ""), &["line 3, column 2", "7"]);
    assert_refused(open("a.csv", "0,1,0\n0,,1\n", ""), &["line 2, column 2", "empty"]);
    assert_refused(open("a.csv", "0,1,0\n0,1\n0,0,0\n", ""), &["line 2, column 3"]);
    assert_refused(open("a.csv", "n/a,1,0\n0,1,0\n", ""), &["line 1, column 1", "n/a"]);
    assert_refused(open("a.csv", format!("0,1,2,3\n{CLEAN}"), "walls=1"), &["line 1", "column numbers"]);
    for stray in ["", "#REF!", "NaN", "１"] {
        assert_refused(open("a.csv", format!("0,1,0\n0,{stray},1\n"), "walls=1"), &["line 2, column 2", stray]);
    }
    assert_eq!(cells("a.csv", "0,1,0\n0,,1\n", "walls=1,empty"), ".#./.##");
    assert_refused(open("a.csv", ",,\n,,\n", ""), &["empty"]);
}
