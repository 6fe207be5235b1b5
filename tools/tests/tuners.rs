//! The solvers' tuners run, and what they vary reaches the solvers.

use std::process::Command;

fn printed(program: &str, arguments: &str) -> Vec<String> {
    let done = Command::new(program).args(arguments.split(' ')).arg("--dry-run").output().unwrap();
    assert!(done.status.success(), "{done:?}");
    String::from_utf8(done.stdout).unwrap().lines().map(str::to_owned).collect()
}

fn last_number(line: &str) -> f64 {
    line.rsplit(' ').find_map(|word| word.parse().ok()).unwrap()
}

#[test]
fn tuning_moves_weights_that_reach_the_solver() {
    for game in ["sos", "dots"] {
        let lines = printed(
            env!("CARGO_BIN_EXE_tune_order"),
            &format!("{game} --positions 10 --harder -2 --steps 100"),
        );
        let [before, after] = lines[0].split(" to ").map(last_number).collect::<Vec<_>>()[..] else {
            panic!("{lines:?}")
        };
        assert!(after != before && after < 1.5 * before, "{lines:?}");
    }
}

#[test]
fn a_fitted_effort_is_typically_within_a_factor_of_four() {
    for game in ["sos", "dots"] {
        let lines = printed(env!("CARGO_BIN_EXE_fit_effort"), &format!("{game} --positions 40"));
        assert!(last_number(&lines[1]) < 4.0, "{lines:?}");
    }
}
