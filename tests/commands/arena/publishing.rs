//! The standings in the terminal, as CSV and as a page. `tests/web` steps through the page's games.

use super::*;

#[test]
fn standings_fit_80_columns_whatever_the_names() {
    let hall = Hall::new();
    let names = ["x".repeat(200), "a long name ".repeat(9) + "end", "漢字".repeat(30)];
    let names = names.into_iter().chain((0..12).map(|number| format!("p{number}")));
    hall.write("list", &names.map(|name| format!("{name} = random\n")).collect::<String>());
    let output = hall.napkin("match dots 3x3 --players list --games 100").ok();
    let width = |line: &str| line.chars().map(|symbol| if symbol.is_ascii() { 1 } else { 2 }).sum::<usize>();
    assert!(output.lines().all(|line| width(line) <= 80), "{output}");
    assert!(output.contains("v 15") && output.matches('漢').count().is_multiple_of(30), "{output}");
}

#[test]
fn names_and_output_stay_text() {
    let hall = Hall::new();
    hall.write("bot", "printf '</script><b>out\\033'; echo '<!-- <b>err' >&2; exit 1");
    hall.write("list", "</script><b>\"a\", & = random\n+1 = safe-greedy\n-bot = sh bot {position} <b>");
    hall.hold("dots 3x3 --players list --games 2 --csv table.csv --html page.html");
    let rows = hall.rows("table.csv");
    let mut names = Vec::from_iter(rows.iter().map(|row| &row["player"]));
    assert_eq!(
        ["score", "margin", "elo", "elo_low"].map(|column| &rows[2][column]),
        ["0.0000", "", "-inf", "-inf"]
    );
    names.sort();
    assert_eq!(names, ["'+1", "'-bot", "</script><b>\"a\", &"]);

    let page = hall.read("page.html");
    assert!(!page.contains("<b>") && !page.contains("<!--") && !page.contains('\u{1b}'));
    assert!(page.matches("</script>").count() == 3 && page.contains("&lt;/script&gt;&lt;b&gt;out"));
    assert_eq!(page.matches("\"moves\":").count(), 6);
    hall.napkin("replay log --html again.html").ok();
    assert_eq!(hall.read("again.html").matches("\"moves\":").count(), 6);
}

#[test]
fn a_file_that_cannot_be_saved_is_refused_before_any_game() {
    let hall = Hall::new();
    hall.write("list", "random\nsafe-greedy");
    for (flags, complaint) in [
        ("--csv ./log", "named twice"),
        ("--html list", "named twice"),
        ("--csv out --html scratch/../out", "named twice"),
        ("--csv scratch", "found a folder"),
        ("--html absent/page.html", "no such folder"),
        ("--html page.html --games 50001", "at most 50,000"),
    ] {
        let error = hall.napkin(&format!("match sos 3x3 --players list --log log {flags}")).refused();
        assert!(error.contains(complaint) && !hall.path("log").exists(), "{flags}: {error}");
    }
    hall.hold("sos 3x3 --players list");
    assert!(
        hall.napkin("replay log --csv log").refused().contains("named twice") && hall.games().len() == 10
    );
}
