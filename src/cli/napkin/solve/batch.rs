//! `napkin solve --batch`.
//!
//! The lines that have arrived are first tried side by side, one to a thread, with few nodes each.
//! That settles small positions. Each of the others then gets all the threads and the large table.

use std::fs::File;
use std::io::{self, BufReader, Read};
use std::path::Path;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, OnceLock};
use std::thread;
use std::time::Duration;

use super::answer::Answer;
use super::job::Job;
use super::{json, prose};
use crate::cli::napkin::position::AnyPosition;
use crate::cli::output::{Fallible, say};
use crate::formats::checkpoint::Cost;
use crate::game::notation::Notation;
use crate::search::runtime::threads::Threads;
use crate::text::{Lines, counted, valid};
use crate::{Detail, Engine, Error, Limits, Solver};

const LINES_PER_THREAD: usize = 32;
const QUICK_NODES: u64 = 50_000;
const QUICK_TABLE_MEGABYTES: usize = 2;
/// Longer than any position. More of a bad line is not worth keeping or repeating.
const LONGEST_ECHO: usize = 5000;
/// How often a wait for input looks for Ctrl-C.
const PATIENCE: Duration = Duration::from_millis(100);

struct Request {
    line: usize,
    text: String,
    position: Result<AnyPosition, Error>,
    quick_try: OnceLock<Answer>,
}

pub fn run(path: &Path, job: &Job, threads: usize, megabytes: usize, as_json: bool) -> Fallible {
    let mut solvers = Solvers::new(threads, megabytes)?;
    let arrivals = read_in_background(path, threads * LINES_PER_THREAD, job.notation)?;
    let mut bad_lines = 0;
    while job.unless_interrupted().is_ok() {
        let first = match arrivals.recv_timeout(PATIENCE) {
            Ok(request) => request,
            Err(RecvTimeoutError::Timeout) => continue,
            Err(RecvTimeoutError::Disconnected) => break,
        };
        let mut requests = vec![first];
        requests.extend(arrivals.try_iter().take(threads * LINES_PER_THREAD - 1));
        solvers.try_side_by_side(&requests, job);
        for Request { line, text, position, quick_try } in requests {
            let answer = position.and_then(|position| solvers.finish(&position, quick_try.into_inner(), job));
            bad_lines += u64::from(answer.is_err());
            say(match (answer.map_err(|fault| fault.at(format_args!("line {line}"))), as_json) {
                (Ok(answer), true) => json::answer(&text, &answer),
                (Ok(answer), false) => prose::in_one_line(&text, &answer),
                (Err(fault), true) => json::error(&text, &fault),
                (Err(fault), false) => format!("# error: {fault}"),
            })?;
            job.unless_interrupted()?;
        }
    }
    job.unless_interrupted()?;
    match bad_lines {
        0 => Ok(()),
        _ => Err(Error::new(format!("{} in the batch", counted(bad_lines, "bad line"))).into()),
    }
}

/// Reads at most `ahead` lines ahead, so that memory stays level however long the batch is.
fn read_in_background(path: &Path, ahead: usize, notation: Notation) -> Result<Receiver<Request>, Error> {
    let unreadable =
        |cause: io::Error| Error::new(format!("cannot read the file: {cause}")).at(path.display());
    let source: Box<dyn Read + Send> = match path.to_str() {
        Some("-") => Box::new(io::stdin()),
        _ => Box::new(File::open(path).map_err(unreadable)?),
    };
    let (sender, arrivals) = mpsc::sync_channel(ahead);
    let read = move || {
        let mut requests = Lines::new(BufReader::new(source))
            .zip(1..)
            .filter_map(|(text, line)| request(text, line, notation));
        requests.try_for_each(|request| sender.send(request).ok())
    };
    thread::Builder::new().spawn(read).map_err(unreadable)?;
    Ok(arrivals)
}

/// `None` for a line with nothing before its comment.
fn request(text: Result<String, Error>, line: usize, notation: Notation) -> Option<Request> {
    let (text, position) = match text.as_deref().map(|text| text.split('#').next().unwrap_or_default().trim())
    {
        Ok("") => return None,
        Ok(text) => (
            text.chars().take(LONGEST_ECHO).collect(),
            valid(text).and_then(|text| AnyPosition::read(text, notation)),
        ),
        Err(fault) => (String::new(), Err(fault.clone())),
    };
    Some(Request { line, text, position, quick_try: OnceLock::new() })
}

struct Solvers {
    large: Solver,
    /// One for each thread, or none when there is only one thread.
    small: Mutex<Vec<Solver>>,
    threads: Threads,
}

impl Solvers {
    fn new(threads: usize, megabytes: usize) -> Result<Self, Error> {
        let small_count = if threads > 1 { threads } else { 0 };
        let small_megabytes = (small_count * QUICK_TABLE_MEGABYTES).min(megabytes / 2);
        let small =
            (0..small_count).map(|_| Engine::up_to(1, (small_megabytes.max(1) << 20) / threads).map(Solver));
        // The whole size is tried first, so that an error names the number that was asked for.
        drop(Solver::new(1, megabytes)?);
        let large = Solver::new(threads, megabytes - small_megabytes)?;
        Ok(Self {
            large,
            small: Mutex::new(small.map_while(Result::ok).collect()),
            threads: Threads::new(threads),
        })
    }

    fn try_side_by_side(&self, requests: &[Request], job: &Job) {
        let (limits, detail) = match is_quick(&job.limits) {
            true => (job.limits.clone(), job.detail),
            false => (job.limits.clone().nodes(QUICK_NODES), Detail { proof_only: true, ..job.detail }),
        };
        let next = AtomicUsize::new(0);
        self.threads.run(&|| {
            let Some(mut solver) = self.small.lock().ok().and_then(|mut idle| idle.pop()) else { return };
            while let Some(request) = requests.get(next.fetch_add(1, Relaxed)) {
                if let Ok(position) = &request.position
                    && let Ok(answer) = job.answer(&mut solver, position, &limits, detail)
                {
                    request.quick_try.get_or_init(|| answer);
                }
            }
            if let Ok(mut idle) = self.small.lock() {
                idle.push(solver);
            }
        });
    }

    /// What a quick try spent counts against the position's limits.
    fn finish(
        &mut self,
        position: &AnyPosition,
        quick_try: Option<Answer>,
        job: &Job,
    ) -> Result<Answer, Error> {
        let (nodes, time) = match quick_try {
            Some(answer) if answer.is_complete() || is_quick(&job.limits) => return Ok(answer),
            Some(answer) => (answer.nodes, answer.time),
            None => (0, Duration::ZERO),
        };
        let limits = Limits {
            nodes: job.limits.nodes.map(|limit| limit.saturating_sub(nodes)),
            time: job.limits.time.map(|limit| limit.saturating_sub(time)),
            ..job.limits.clone()
        };
        let answer = job
            .status
            .during(Cost::default(), || job.answer(&mut self.large, position, &limits, job.detail))?;
        Ok(Answer { nodes: answer.nodes + nodes, time: answer.time + time, ..answer })
    }
}

/// Whether the limits are so tight that the quick try is all that a position gets.
fn is_quick(limits: &Limits) -> bool {
    limits.nodes.is_some_and(|nodes| nodes <= 4 * QUICK_NODES)
        || limits.time.is_some_and(|time| time <= Duration::from_millis(50))
}
