//! `napkin solve --checkpoint`: no work is lost, and no bad file is believed or harmed.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Command;

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::common::{NAPKIN, Run, json_lines, run_command, run_words};

/// Positions of both games whose caches must go on serving, each with the name of its samples.
const SAMPLES: [(&str, &str); 4] = [
    ("sos-blank", "sos 3x4"),
    ("sos-played", "sos S----/-----/--O-S"),
    ("dots-blank", "dots 3x4"),
    ("dots-played", "dots 4x4 --moves 0,4,8,10,13,20,23"),
];

/// A checkpoint's place, in a folder of its own.
struct Place {
    folder: TempDir,
    file: PathBuf,
}

impl Place {
    fn new() -> Self {
        let folder = tempfile::tempdir().unwrap();
        Self { file: folder.path().join("saved"), folder }
    }

    fn holding(bytes: &[u8]) -> Self {
        let place = Self::new();
        fs::write(&place.file, bytes).unwrap();
        place
    }

    fn command(&self, arguments: &str) -> Command {
        let mut command = Command::new(NAPKIN);
        command.arg("solve").args(arguments.split(' ')).arg("--checkpoint").arg(&self.file);
        command
    }

    fn run(&self, arguments: &str) -> Run {
        run_command(&mut self.command(arguments), b"")
    }

    #[track_caller]
    fn solve(&self, arguments: &str) -> Value {
        json_lines(&self.run(&format!("{arguments} --json")).ok()).remove(0)
    }

    fn bytes(&self) -> Vec<u8> {
        fs::read(&self.file).unwrap()
    }

    fn files(&self) -> usize {
        fs::read_dir(&self.folder).unwrap().count()
    }
}

fn cold(arguments: &str) -> Value {
    json_lines(&run_words(NAPKIN, &format!("solve {arguments} --json --threads 1"), "").ok()).remove(0)
}

fn nodes(answer: &Value) -> u64 {
    answer["nodes"].as_u64().unwrap()
}

fn summary(checkpoint: &[u8]) -> Value {
    serde_json::from_slice(checkpoint.split(|&byte| byte == b'\n').nth(1).unwrap()).unwrap()
}

/// The checkpoint with another summary, and the right sum for that.
fn rewritten(checkpoint: &[u8], change: impl FnOnce(&mut Value)) -> Vec<u8> {
    let parts = Vec::from_iter(checkpoint[..checkpoint.len() - 4].splitn(3, |&byte| byte == b'\n'));
    let mut summary = summary(checkpoint);
    change(&mut summary);
    let bytes = [parts[0], summary.to_string().as_bytes(), parts[2]].join(&b'\n');
    [&bytes[..], &crc32fast::hash(&bytes).to_le_bytes()].concat()
}

fn without_results(checkpoint: &[u8]) -> Vec<u8> {
    rewritten(checkpoint, |summary| {
        (summary["value"], summary["best"], summary["moves"]) = (Value::Null, Value::Null, json!([]));
    })
}

fn samples() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/checkpoints")
}

#[test]
fn a_solve_in_pieces_takes_little_more_than_a_whole_one() {
    for request in ["dots 3x6", "sos 3x6", "dots 4x4 --all-moves", "dots 3x6 --outcome"] {
        let (whole, place, mut spent) = (cold(request), Place::new(), 0);
        let limit = nodes(&whole) / 4;
        let is_done = |answer: &Value| {
            ["lower", "upper", "outcome", "moves"].iter().all(|field| answer[field] == whole[field])
                || request.ends_with("--outcome") && answer["outcome"] == whole["outcome"]
        };
        let pieces = (1..=6).find(|_| {
            let answer = place.solve(&format!("{request} --threads 1 --nodes {limit}"));
            spent += nodes(&answer);
            assert!(nodes(&answer) <= limit && answer["total_nodes"] == spent, "{answer}");
            is_done(&answer)
        });
        assert!(pieces.is_some_and(|pieces| pieces > 1), "{request}: {pieces:?}");
        assert!(is_done(&place.solve(&format!("{request} --nodes 0"))), "{request}");
        assert_eq!(place.files(), 1);
    }
}

#[test]
fn the_table_grows_although_saves_keep_reading_it() {
    let (place, request) = (Place::new(), "dots 4x5 --all-moves");
    let answer = place.solve(&format!("{request} --threads 2 --checkpoint-every 0.01"));
    assert_eq!(answer["moves"], cold(request)["moves"]);
    assert!(summary(&place.bytes())["cache"]["table_bytes"].as_u64().unwrap() >= 4 << 20);
}

#[test]
fn any_run_may_follow_any_other() {
    let mut rng = fastrand::Rng::with_seed(1);
    for position in ["dots 4x4", "sos 3x5", "sos S--S-/-----/-O--- score 0 1", "dots 2x2 --moves 0,1,2,3"] {
        let (truth, place) = (cold(&format!("{position} --all-moves")), Place::new());
        for _ in 0..12 {
            let request = rng.choice(["", " --outcome", " --all-moves", " --outcome --all-moves"]).unwrap();
            let (threads, memory, limit) = (rng.u8(1..4), rng.u8(1..9), rng.u64(..=nodes(&truth) / 10));
            let answer = place
                .solve(&format!("{position}{request} --threads {threads} --memory {memory} --nodes {limit}"));
            let number = |value: &Value| value.as_i64().unwrap();
            let played = answer["move"].as_str().map_or(0, |mv| number(&truth["moves"][mv]));
            assert!(number(&answer["lower"]) <= played, "{answer}");
            assert!(number(&truth["value"]) <= number(&answer["upper"]), "{answer}");
            for (mv, known) in answer["estimates"].as_object().into_iter().flatten() {
                let bounds = number(&known["lower"])..=number(&known["upper"]);
                assert!(bounds.contains(&number(&truth["moves"][mv])), "{mv}: {answer}");
            }
        }
        assert_eq!(place.solve(&format!("{position} --all-moves"))["moves"], truth["moves"]);
    }
}

#[test]
fn a_table_too_small_for_the_proofs_is_refused_with_the_size_that_serves() {
    let solved = Place::new();
    let whole = solved.solve("dots 3x7 --threads 1 --memory 64");
    assert_eq!(solved.solve("dots 3x7 --memory 1")["value"], whole["value"]);
    let unfinished = without_results(&solved.bytes());
    let place = Place::holding(&unfinished);
    let refusal = place.run("dots 3x7 --memory 1 --nodes 10").refused();
    let needed: u64 = refusal.split("--memory ").nth(1).unwrap().split(' ').next().unwrap().parse().unwrap();
    place.run(&format!("dots 3x7 --memory {}", needed - 1)).refused();
    assert!(place.bytes() == unfinished && place.files() == 1 && needed < 64, "{refusal}");
    for memory in [needed, needed + 1, 1024] {
        let answer = Place::holding(&unfinished).solve(&format!("dots 3x7 --memory {memory}"));
        assert!(answer["value"] == whole["value"] && nodes(&answer) < nodes(&whole) / 20, "{answer}");
    }
}

#[test]
fn people_see_the_cost_of_all_runs() {
    let place = Place::new();
    let first = nodes(&place.solve("dots 4x4 --nodes 400 --threads 1"));
    let second = place.run("dots 4x4 --nodes 0");
    assert!(second.err.contains(&format!("after {first} nodes in")), "{second:?}");
    assert!(second.ok().contains(&format!("In all runs: {first} nodes in")));
    assert!(place.run("dots 4x4").ok().contains("Final score: 3 for A, 6 for B"));
}

#[test]
fn a_damaged_or_foreign_file_is_refused_and_left_alone() {
    let place = Place::new();
    place.solve("dots 3x4 --all-moves");
    let good = place.bytes();
    let refusal = |arguments: &str, bytes: &[u8]| {
        let place = Place::holding(bytes);
        let message = place.run(arguments).refused();
        assert!(place.bytes() == bytes && place.files() == 1 && message.contains("saved: "), "{message}");
        message
    };
    for other in ["sos 3x4", "dots 4x3", "dots 3x4 --moves 0"] {
        assert!(refusal(other, &good).contains("found a checkpoint of dots 3x4, expected"));
    }
    assert!(refusal("dots 3x4", b"my notes").contains("expected a checkpoint"));
    for at in (0..good.len()).step_by(good.len() / 40).chain([20, 60, good.len() - 1]) {
        refusal("dots 3x4", &good[..at]);
        refusal("dots 3x4", &[&good[..at], &[good[at] ^ 1], &good[at + 1..]].concat());
    }
    assert!(refusal("dots 3x4", &[&good[..], b"\n"].concat()).contains("damaged"));
    let unfit = [
        ("best", json!({"move": "99", "lower": 0})),
        ("value", json!({"lower": 1, "upper": 0})),
        ("seconds", json!(-1)),
    ];
    for (field, value) in unfit {
        assert!(refusal("dots 3x4", &rewritten(&good, |summary| summary[field] = value)).contains("damaged"));
    }
}

#[test]
fn bad_requests_are_refused_before_any_search() {
    let place = Place::new();
    assert!(place.run("sos 3x3 --dice").refused().contains("--dice"));
    assert!(place.run("--batch -").refused().contains("--batch"));
    assert!(place.run("dots 3x3 --checkpoint-every 0").refused().contains("above 0"));
    assert!(run_words(NAPKIN, "solve dots 3x3 --checkpoint-every 1m", "").refused().contains("--checkpoint"));
    assert_eq!(place.files(), 0);
    for (file, cause) in [(place.file.join("deeper"), "cannot save"), (samples(), "expected a checkpoint")] {
        assert!(Place { file, ..Place::new() }.run("dots 9x9").refused().contains(cause));
    }
}

#[test]
fn other_keys_cost_the_cache_but_not_the_results() {
    let place = Place::new();
    let whole = place.solve("dots 4x4 --threads 1");
    let later = |summary: &mut Value| {
        (summary["cache"], summary["new"]) = (json!({"keys": 0, "table_bytes": 1}), json!(1))
    };
    let other = Place::holding(&rewritten(&place.bytes(), later));
    let resumed = other.run("dots 4x4 --nodes 0");
    assert!(resumed.err.contains("other keys") && resumed.ok().contains("Value: -3"));
    other.solve("dots 4x4 --all-moves --nodes 100");
    assert!(!other.run("dots 4x4").err.contains("other keys"));
    let bare = Place::holding(&rewritten(&without_results(&place.bytes()), later));
    assert_eq!(nodes(&bare.solve("dots 4x4 --threads 1")), nodes(&whole));
}

#[test]
fn the_results_of_every_earlier_release_are_read() {
    let files =
        Vec::from_iter(fs::read_dir(samples()).unwrap().map(|file| fs::read(file.unwrap().path()).unwrap()));
    assert!(files.len() >= SAMPLES.len());
    for bytes in files {
        let request = format!("{} --all-moves", summary(&bytes)["position"].as_str().unwrap());
        let (answer, truth) = (Place::holding(&bytes).solve(&format!("{request} --nodes 0")), cold(&request));
        assert_eq!((&answer["value"], &answer["moves"]), (&truth["value"], &truth["moves"]), "{request}");
        assert_eq!(answer["total_nodes"], summary(&bytes)["nodes"]);
    }
}

#[test]
fn a_cache_serves_for_as_long_as_its_keys_have_the_same_number() {
    for (name, position) in SAMPLES {
        let (place, request) = (Place::new(), format!("{position} --all-moves --threads 1"));
        let whole = place.solve(&request);
        let sample = samples().join(format!("{name}-{}", summary(&place.bytes())["cache"]["keys"]));
        let bytes = fs::read(&sample).unwrap_or_else(|_| {
            panic!("add a sample of the new keys: napkin solve {request} --checkpoint {}", sample.display())
        });
        let answer = Place::holding(&without_results(&bytes)).solve(&request);
        assert!(
            answer["moves"] == whole["moves"] && nodes(&answer) < nodes(&whole) / 4,
            "{name} no longer serves: raise its game's number in src/formats/checkpoint/keys.rs"
        );
    }
}

#[test]
fn the_answer_shows_all_that_the_file_has_proven() {
    for position in ["dots 3x6", "dots 4x4 --moves 0", "sos S--S-/-----/-----"] {
        let (place, limit) = (Place::new(), nodes(&cold(position)) / 7);
        for _ in 0..8 {
            let answer = place.solve(&format!("{position} --threads 1 --nodes {limit}"));
            let (saved, again) = (summary(&place.bytes()), place.solve(&format!("{position} --nodes 0")));
            let [lower, upper] = ["lower", "upper"].map(|bound| saved["value"][bound].as_i64().unwrap());
            let is_decided = lower > 0 || upper < 0 || lower == upper;
            for shown in [answer, again] {
                assert!(
                    shown["lower"] == saved["best"]["lower"] && shown["upper"] == upper,
                    "{shown} {saved}"
                );
                assert_eq!(shown["outcome"].is_string(), is_decided, "{shown} {saved}");
            }
        }
    }
}

#[test]
fn progress_counts_every_run() {
    let (place, limit) = (Place::new(), nodes(&cold("dots 4x5")) / 5);
    let progress = [(); 4].map(|()| {
        place.solve(&format!("dots 4x5 --threads 1 --nodes {limit}"))["progress"].as_f64().unwrap()
    });
    let at_once =
        Place::new().solve(&format!("dots 4x5 --threads 1 --nodes {}", 4 * limit))["progress"].clone();
    assert!(progress[0] < 0.5 && progress[3] > 0.5, "{progress:?}");
    assert!(progress[3] > 1.5 * progress[0], "{progress:?}");
    assert!((progress[3] / at_once.as_f64().unwrap() - 1.0).abs() < 0.2, "{progress:?} {at_once}");
    assert!(place.solve("dots 4x5").get("progress").is_none());
}

#[test]
fn results_name_the_releases_that_proved_them() {
    let (place, this) = (Place::new(), env!("CARGO_PKG_VERSION"));
    for _ in 0..2 {
        place.solve("dots 4x4 --nodes 100");
        assert_eq!(summary(&place.bytes())["releases"], json!([this]));
    }
    let unnamed = |summary: &mut Value| drop(summary.as_object_mut().unwrap().remove("releases"));
    let older = Place::holding(&rewritten(&place.bytes(), unnamed));
    older.solve("dots 4x4");
    assert_eq!(summary(&older.bytes())["releases"], json!(["0.1.0", this]));
}

#[cfg(unix)]
mod unix {
    use std::io::{BufRead, BufReader};
    use std::os::unix::process::ExitStatusExt;
    use std::process::{Child, Stdio};

    use super::*;
    use crate::common::{Watchdog, eventually, signal, spawn};

    fn start(mut command: Command) -> (Child, Watchdog) {
        spawn(command.stdout(Stdio::piped()).stderr(Stdio::piped()))
    }

    fn saved_nodes(place: &Place) -> u64 {
        if place.file.exists() { nodes(&summary(&place.bytes())) } else { 0 }
    }

    /// The command, unable to write files of more than so many blocks.
    fn with_room(blocks: u32, solve: &Command) -> Command {
        let mut limited = Command::new("sh");
        limited
            .args(["-c", &format!("ulimit -f {blocks} && exec \"$@\""), "sh", NAPKIN])
            .args(solve.get_args());
        limited
    }

    #[test]
    fn a_signal_saves_and_a_kill_loses_one_interval() {
        for name in ["TERM", "USR1", "USR2", "KILL"] {
            let place = Place::new();
            let (child, _watchdog) =
                start(place.command("dots 6x6 --json --memory 4 --checkpoint-every 0.01"));
            eventually(|| saved_nodes(&place) > 0);
            signal(&child, name);
            let ended = child.wait_with_output().unwrap();
            let shown = json_lines(str::from_utf8(&ended.stdout).unwrap());
            let kept = place.solve("dots 6x6 --nodes 0")["total_nodes"].take();
            assert!(kept != 0 && (name == "KILL" || kept == shown[0]["nodes"]), "{name}");
            assert!(ended.status.signal().is_some(), "{name}");
        }
    }

    #[test]
    fn the_limit_on_processor_time_saves_too() {
        let (place, mut limited) = (Place::new(), Command::new("sh"));
        limited.args(["-c", "ulimit -c 0 && ulimit -S -t 1 && exec \"$@\"", "sh", NAPKIN]);
        limited.args(place.command("dots 6x6 --memory 4").get_args());
        let (child, _watchdog) = start(limited);
        assert_eq!(child.wait_with_output().unwrap().status.signal(), Some(libc::SIGXCPU));
        assert!(saved_nodes(&place) > 0);
    }

    #[test]
    fn a_second_solve_is_refused_however_often_the_first_saves() {
        for interval in ["0.01", "1h"] {
            let place = Place::new();
            let (mut first, _watchdog) =
                start(place.command(&format!("dots 6x6 --memory 1 --checkpoint-every {interval}")));
            eventually(|| place.file.exists());
            let rivals = [(); 10].map(|()| place.run("dots 6x6 --nodes 10"));
            signal(&first, "TERM");
            assert_eq!(first.wait().unwrap().signal(), Some(libc::SIGTERM));
            rivals
                .into_iter()
                .for_each(|rival| assert!(rival.refused().contains("another solve is writing")));
            place.solve("dots 6x6 --nodes 10");
        }
    }

    #[test]
    fn a_file_that_cannot_be_saved_is_refused_at_once_unless_it_holds_the_answer() {
        let place = Place::new();
        place.solve("dots 4x4");
        let (before, run) =
            (place.bytes(), |words| run_command(&mut with_room(1, &place.command(words)), b""));
        assert!(run("dots 4x4").ok().contains("Value: -3"));
        assert!(run("dots 4x4 --all-moves").refused().contains("cannot save"));
        assert!(place.bytes() == before && place.files() == 1);
    }

    #[test]
    fn a_disk_that_fills_leaves_the_last_checkpoint_and_the_solve_running() {
        let place = Place::new();
        let (mut child, _watchdog) =
            start(with_room(1, &place.command("dots 6x6 --memory 4 --checkpoint-every 0.05")));
        let mut lines = BufReader::new(child.stderr.take().unwrap()).lines().map(Result::unwrap);
        assert_eq!(lines.by_ref().filter(|line| line.contains("cannot save")).take(3).count(), 3);
        signal(&child, "TERM");
        assert!(lines.last().unwrap().contains("could not be saved"));
        let ended = child.wait_with_output().unwrap();
        assert!(
            ended.status.code() == Some(1) && String::from_utf8(ended.stdout).unwrap().contains("Estimate")
        );
        assert_eq!(place.files(), 1);
        place.solve("dots 6x6 --nodes 0");
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn a_file_system_may_lack_locks_links_and_flushes() {
        use libc::{EINVAL, ENOLCK, ENOSYS, EOPNOTSUPP, EPERM};

        use crate::saving::fail_calls;
        for [lock, rename, link, flush] in [[ENOLCK, EINVAL, EPERM, EINVAL], [ENOSYS; 4], [EOPNOTSUPP; 4]] {
            let place = Place::new();
            let calls = [
                (libc::SYS_flock, lock),
                (libc::SYS_renameat2, rename),
                (libc::SYS_linkat, link),
                (libc::SYS_fsync, flush),
            ];
            let saved = [(); 2].map(|()| {
                run_command(fail_calls(&mut place.command("dots 5x5 --nodes 500"), &calls), b"").ok();
                saved_nodes(&place)
            });
            assert!(0 < saved[0] && saved[0] < saved[1] && place.files() == 1, "{saved:?}");
        }
    }

    #[cfg(target_os = "linux")]
    #[test]
    fn without_locks_a_second_solve_is_still_refused_until_the_first_has_died() {
        let place = Place::new();
        let lockless = |arguments| {
            let mut command = place.command(arguments);
            crate::saving::fail_calls(&mut command, &[(libc::SYS_flock, libc::ENOLCK)]);
            command
        };
        let rival = || run_command(&mut lockless("dots 6x6 --nodes 10"), b"");
        let (mut first, _watchdog) = start(lockless("dots 6x6 --memory 1"));
        eventually(|| place.file.exists());
        let second = rival();
        first.kill().and_then(|()| first.wait()).unwrap();
        assert!(second.refused().contains("another solve is writing"));
        rival().ok();
        fs::write(place.folder.path().join(".saved.lock"), "another-host 1\n").unwrap();
        assert!(rival().refused().contains(".saved.lock"));
    }

    /// A network share would keep everyone else from reading it.
    #[test]
    fn the_checkpoint_itself_is_not_locked_and_a_killed_solve_holds_nothing() {
        let place = Place::new();
        let (mut child, _watchdog) = start(place.command("dots 6x6 --memory 1"));
        eventually(|| place.file.exists());
        let is_free = napkin::formats::lock::try_lock(&fs::File::open(&place.file).unwrap(), &place.file);
        child.kill().and_then(|()| child.wait()).unwrap();
        assert!(is_free && place.files() == 2);
        place.solve("dots 6x6 --nodes 10");
        assert_eq!(place.files(), 1);
    }

    #[test]
    fn a_save_never_writes_into_the_old_file_and_clears_only_its_own_drafts() {
        let place = Place::new();
        place.solve("dots 4x4 --nodes 100");
        let (before, beside) = (place.bytes(), |name| place.folder.path().join(name));
        fs::hard_link(&place.file, beside("backup")).unwrap();
        let others = [".saved.draft-Ab12Cd", ".saved.draft-notes", ".other.draft-Ab12Cd"];
        others.iter().for_each(|name| fs::write(beside(name), "left").unwrap());
        place.solve("dots 4x4");
        assert!(fs::read(beside("backup")).unwrap() == before && place.bytes() != before);
        assert_eq!(others.map(|name| beside(name).exists()), [false, true, true]);
    }
}
