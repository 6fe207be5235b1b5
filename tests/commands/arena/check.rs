//! `napkin check`, on entries with one fault each.

use super::*;

/// Minimax with heuristic 1 that takes the highest of equal lines. `kind` names its fault.
const MINIMAX: &str = r#"
function worth(line, depth,    box, points, rest, other, value, any) {
    free[line] = 0
    for (box = 0; box < boxes; box++)
        points += (box, line) in edge && !(free[top[box]] + free[top[box] + across] + free[left[box]] + free[left[box] + down])
    depth -= !(points && kind == "turns")
    for (other = 0; depth > 0 && other < count; other++)
        if (free[other]) { value = worth(other, depth); if (!any++ || value > rest) rest = value }
    free[line] = 1
    return points + (points && kind != "alternates" ? rest : -rest)
}
BEGIN {
    split(ARGV[1], size, "x"); down = size[1] - 1; across = size[2] - 1; count = length(ARGV[3]); boxes = down * across
    for (box = 0; box < boxes; box++) {
        top[box] = box; left[box] = size[1] * across + box % across * down + int(box / across)
        edge[box, top[box]]; edge[box, top[box] + across]; edge[box, left[box]]; edge[box, left[box] + down]
    }
    for (line = 0; line < count; line++) free[line] = substr(ARGV[3], line + 1, 1) == "."
    for (line = 0; line < count; line++)
        if (free[line]) { value = worth(line, ARGV[5] > 4 ? 4 : ARGV[5]); if (!any++ || value >= best) { best = value; move = line } }
    print "The computer's move is " move
}"#;

/// The exit status must agree with the verdict.
fn verdict(hall: &Hall, game: &str, command: &str) -> Value {
    let player = shell_words::quote(&format!("it={command}")).into_owned();
    let done = hall.napkin(&format!("check {game} --json --player {player}"));
    let verdict = json_lines(&done.out).remove(0);
    assert_eq!([done.succeeded, failures(&verdict).is_empty()], [verdict["passed"] == true; 2], "{done:?}");
    verdict
}

fn failures(verdict: &Value) -> Vec<&str> {
    let checks = verdict["checks"].as_array().unwrap().iter();
    let checks = checks.inspect(|check| assert_eq!(check["passed"], check["example"].is_null()));
    checks.filter(|check| check["passed"] == false).map(|check| check["name"].as_str().unwrap()).collect()
}

fn named<'a>(verdict: &'a Value, name: &str) -> &'a Value {
    verdict["checks"].as_array().unwrap().iter().find(|check| check["name"] == name).unwrap()
}

fn by_minimax(kind: &str) -> Value {
    let hall = Hall::new();
    hall.write("entry.awk", MINIMAX);
    verdict(&hall, "dots", &format!("awk -v kind={kind} -f entry.awk {{arguments}}"))
}

/// A script in which `$ours` is our own command.
fn by_script(game: &str, script: &str) -> Value {
    let (hall, (ours, arguments)) =
        (Hall::new(), if game == "sos" { (SOS, "{input} {nodes} {output}") } else { (DOX, "{arguments}") });
    hall.write("entry", &format!("ours='{ours}'\n{script}"));
    verdict(&hall, game, &format!("sh entry {arguments}"))
}

#[test]
fn a_right_dox_entry_passes_however_it_breaks_ties() {
    let verdict = by_minimax("right");
    assert_eq!(failures(&verdict), [""; 0]);
    assert!(named(&verdict, "speed")["note"].as_str().unwrap().contains("of start-up"));
}

#[test]
fn a_lost_extra_move_fails_that_check_alone() {
    let verdict = by_minimax("alternates");
    assert_eq!(failures(&verdict), ["extra"]);
    assert!(named(&verdict, "extra")["note"].as_str().unwrap().contains("the turn passes"));
}

#[test]
fn another_reading_of_a_ply_fails_and_is_named() {
    let with_plies =
        |plies| by_script("dots", &format!("[ $5 -gt 4 ] && exit; \"$ours\" $1 $2 $3 $4 {plies} $6 $7"));
    for (verdict, meaning) in [
        (by_minimax("turns"), "a whole turn"),
        (with_plies("$(($5 * 2))"), "two lines"),
        (with_plies("$(($5 + 1))"), "first line is not counted"),
        (with_plies("1"), "one line is looked at"),
    ] {
        let note = named(&verdict, "minimax")["note"].as_str().unwrap();
        assert!(
            failures(&verdict).contains(&"minimax") && note.contains(meaning) && !note.contains(", or"),
            "{note}"
        );
    }
}

#[test]
fn an_example_is_small_and_can_be_repeated() {
    let verdict = by_script("dots", "[ $5 -gt 4 ] && exit; \"$ours\" $1 $2 $3 $4 1 $6 $7");
    let example = &named(&verdict, "minimax")["example"];
    let [position, command] = ["position", "command"].map(|field| example[field].as_str().unwrap());
    let fields = Vec::from_iter(position.split(' ').skip(1));
    assert!(command.contains(&fields.join(" ")) && fields[2].matches('.').count() <= 5, "{example}");
    let plies = command.rsplit(' ').nth(2).unwrap();
    let line_at = |plies| crate::common::run(DOX, &[&fields[..], &[plies, "N", "1"]].concat(), "").ok();
    for (field, plies) in [("expected", plies), ("found", "1")] {
        let line = line_at(plies).replace("The computer's move is", "line");
        assert!(example[field].as_str().unwrap().starts_with(line.trim()), "{example}");
    }
}

#[test]
fn a_dox_fault_fails_the_check_that_names_it() {
    for (script, failed) in [
        ("[ ${1%x*} = ${1#*x} ] || exit", &["oblong", "minimax", "extra", "prune-1", "prune-2"][..]),
        ("[ $6$7 = Y2 ] && set -- $1 $2 $3 $4 0 $6 $7", &["prune-2"]),
    ] {
        let verdict = by_script("dots", &format!("[ $5 -gt 4 ] && exit; {script}; \"$ours\" \"$@\""));
        assert_eq!(failures(&verdict), failed, "{script}");
    }
}

#[test]
fn an_sos_fault_fails_the_check_that_names_it() {
    let edited = |edit: &str| {
        format!("\"$ours\" \"$@\"; [ -f \"$3\" ] || exit 0; {edit} < \"$3\" > new; mv new \"$3\"")
    };
    // One point at most for the turn.
    let capped =
        "awk -v had=$(awk 'NR == 2 { print $2 }' \"$1\") 'NR == 2 && $3 > had + 1 { $3 = had + 1 } 1'";
    for (script, failed, found) in [
        (edited("cat"), None, ""),
        (edited("awk '{ printf \"%s\\r\\n\", $0 }'"), None, ""),
        (edited("sed 1s/,//"), Some("format"), "\"SIZE: 3 ROWS 4 COLUMNS\""),
        (edited("sed 3,99y/SO/so/"), Some("format"), "o"),
        (edited("awk '1; END { print \"\" }'"), Some("format"), "an empty line"),
        (edited("awk 'NR == 2 { $0 = $1 \" \" $3 \" \" $2 } 1'"), Some("scores"), "SCORE: 1"),
        (edited(capped), Some("multiple"), "1 added"),
        ("grep -q -e - \"$1\" && \"$ours\" \"$@\"".to_owned(), Some("full"), "crashed"),
        ("\"$ours\" \"$@\" --strategy random --seed 1".to_owned(), Some("endgame"), "the turn"),
        ("cp \"$1\" \"$3\"".to_owned(), Some("turn"), "wrote no letter"),
    ] {
        let verdict = by_script("sos", &script);
        let Some(failed) = failed else {
            assert_eq!(failures(&verdict), [""; 0], "{script}");
            continue;
        };
        assert!(
            ["multiple", "endgame", "turn"].contains(&failed) || failures(&verdict) == [failed],
            "{verdict}"
        );
        let example = &named(&verdict, failed)["example"];
        assert!(example["found"].as_str().unwrap().contains(found), "{script}: {example}");
        assert!(
            example["command"].as_str().unwrap().replace('\'', "").contains("sh entry input.txt "),
            "{example}"
        );
    }
}

#[test]
fn a_class_gives_one_table_whatever_its_entries_do() {
    let hall = Hall::new();
    let list = format!(
        "@Ann = '{SOS}' {{input}} {{nodes}} {{output}}\nBo = ./absent {{input}} {{output}}\nrandom\n\
         Cy = '{SOS}' {{input}} 1000 {{output}}\nDi = sh -c 'exit 7' {{input}} {{nodes}} {{output}}\n"
    );
    hall.write("list", &list);
    let done = hall.napkin("check sos --players list --jobs 2 --csv marks.csv");
    assert!(
        !done.succeeded && done.out.ends_with("2 of 4 passed, 1 of them without some checks.\n"),
        "{done:?}"
    );
    assert!(
        done.err.contains("Leaving out random")
            && done.err.contains("Cy has no {nodes}; not checked: endgame")
    );
    assert_eq!(done.out.matches("Di fails").count(), 1, "{}", done.out);
    assert_eq!(
        Vec::from_iter(hall.read("marks.csv").lines()),
        [
            "\u{feff}number,player,passed,turn,directions,multiple,scores,format,full,endgame,notes",
            "1,'@Ann,true,pass,pass,pass,pass,pass,pass,pass,",
            "2,Bo,false,fail,fail,fail,fail,fail,fail,fail,",
            "3,Cy,true,pass,pass,pass,pass,pass,pass,,",
            "4,Di,false,fail,fail,fail,fail,fail,fail,fail,",
        ]
    );
    assert!(hall.napkin("check sos --players list --csv list").refused().contains("named twice"));
    assert!(hall.napkin("check sos --player random").refused().contains("found no program"));
    let hanging = hall.napkin("check dots --timeout 0.05 --player \"it=sh -c 'sleep 60' {arguments}\"");
    assert!(!hanging.succeeded && hanging.out.contains("timed out after 0.05 s"), "{hanging:?}");
}
