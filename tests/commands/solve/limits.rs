//! What `napkin` promises under limits on nodes and on memory.

use serde_json::Value;

use crate::common::{NAPKIN, json_lines, run_words};

#[track_caller]
fn solved(arguments: &str) -> Value {
    json_lines(&run_words(NAPKIN, &format!("solve {arguments} --json --threads 1"), "").ok()).remove(0)
}

#[test]
fn the_move_is_worth_the_lower_bound_wherever_the_limit_falls() {
    for position in ["dots 8x2 A X......XXXXX.XXXX.X.X. .......", "sos SS-SS/SS--S/S--SS", "sos S--S-/-----"]
    {
        let values = solved(&format!("{position} --all-moves"))["moves"].take();
        for nodes in 0..60 {
            let answer = solved(&format!("{position} --nodes {nodes}"));
            let worth = values[answer["move"].as_str().unwrap()].as_i64().unwrap();
            assert!(worth >= answer["lower"].as_i64().unwrap(), "{nodes}: {answer}");
        }
    }
}

#[test]
fn each_move_has_an_estimate_of_its_own() {
    let dots = format!("dots 6x6 A {}{} {}", "X".repeat(10), ".".repeat(50), ".".repeat(25));
    let sos = format!("sos S--S--/{}", ["------"; 5].join("/"));
    for (position, gift, safe, cost) in [(dots, "30", "20", 2), (sos, "1,2,O", "2,1,S", 1)] {
        for nodes in [500, 50_000] {
            let answer = solved(&format!("{position} --all-moves --nodes {nodes}"));
            let estimate = |mv: &str| answer["estimates"][mv]["estimate"].as_i64().unwrap();
            assert!(estimate(gift) <= estimate(safe) - cost, "{answer}");
            assert_eq!(answer["value"], estimate(answer["move"].as_str().unwrap()));
            assert!(answer["nodes"].as_u64().unwrap() <= nodes);
        }
    }
}

#[cfg(target_os = "linux")]
#[test]
fn the_default_table_fits_the_addresses_that_are_granted() {
    let within = |kilobytes: u32, arguments: &str, input: &str| {
        crate::common::run(
            "sh",
            &["-c", &format!("ulimit -v {kilobytes} && exec \"$0\" {arguments}"), NAPKIN],
            input,
        )
    };
    for kilobytes in [200_000, 900_000, 1_100_000] {
        assert!(within(kilobytes, "solve dots 4x4", "").ok().contains("Value: -3"));
        assert!(within(kilobytes, "solve --batch -", "sos S--SO-").ok().contains("value +1"));
        assert!(within(kilobytes, "solve sos 6x6 --dice --time 0.01", "").ok().contains("Estimate"));
        assert!(within(kilobytes, "review dots 2x2 --moves 0", "").ok().contains("exact"));
    }
    assert!(within(900_000, "solve dots 4x4 --memory 1024", "").refused().contains("cannot allocate"));
}

#[test]
fn a_solve_that_stops_early_says_why() {
    let hopeless = solved("sos 8x8 --time 60");
    assert!(hopeless["gave_up"] == true && hopeless["progress"].is_null(), "{hopeless}");
    for (request, input) in [("sos 8x8", ""), ("--batch -", "sos 8x8")] {
        assert!(
            run_words(NAPKIN, &format!("solve {request} --time 60"), input).ok().contains("stopped early")
        );
    }
    let cut_short = solved("dots 5x5 --nodes 100000");
    assert!(cut_short["gave_up"] == false && cut_short["progress"].as_f64().unwrap() < 0.1, "{cut_short}");
}
