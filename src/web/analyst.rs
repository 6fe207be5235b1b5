//! The engine at work in the background, on one job at a time.

use std::any::Any;
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread::{self, JoinHandle};
use std::time::Duration;

use super::findings::Findings;
use crate::game::notation::{Notated, Notation};
use crate::game::transcript::Transcript;
use crate::play::{Finding, Review, Study, TimeSlice};
use crate::{Engine, Error, Monitor};

/// The position and the whole game take turns, for this long each. Then the job ends, proven or not.
const STINT_SECONDS: [f64; 5] = [0.15, 0.6, 2.0, 7.0, 20.0];

/// Whatever a lock guards here is whole between any two statements.
pub fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

pub struct Analyst {
    memory: Arc<Mutex<Memory>>,
    running: Option<(Monitor, JoinHandle<()>)>,
    /// Counts the jobs, so that a page can tell when another's has replaced its own.
    ticket: u64,
    findings: Arc<Mutex<Findings>>,
}

/// What one job leaves to the next.
struct Memory {
    engine: Engine,
    /// The last `Review`, of either game.
    review: Box<dyn Any + Send>,
}

impl Analyst {
    pub fn new(engine: Engine) -> Self {
        let memory = Arc::new(Mutex::new(Memory { engine, review: Box::new(()) }));
        Self { memory, running: None, ticket: 0, findings: Arc::default() }
    }

    /// Replaces the job with the analysis of a game after `at` moves, and returns its ticket.
    pub fn start<G: Notated>(
        &mut self,
        game: Transcript<G>,
        at: usize,
        notation: Notation,
    ) -> Result<u64, Error> {
        self.stop();
        *locked(&self.findings) = Findings::running();
        let (memory, findings, monitor) =
            (Arc::clone(&self.memory), Arc::clone(&self.findings), Monitor::new());
        let watched = monitor.clone();
        let work = move || {
            locked(&memory).analyse(game, at, notation, &watched, &findings);
            locked(&findings).running = false;
        };
        let thread = thread::Builder::new().spawn(work);
        self.running =
            Some((monitor, thread.map_err(|cause| Error::new(format!("cannot analyse: {cause}")))?));
        Ok(self.ticket)
    }

    /// `None` once that job has been replaced or stopped.
    pub fn findings(&self, ticket: u64) -> Option<Findings> {
        (ticket == self.ticket).then(|| locked(&self.findings).clone())
    }

    pub fn stop(&mut self) {
        self.ticket += 1;
        if let Some((monitor, thread)) = self.running.take() {
            monitor.cancel();
            let _ = thread.join();
        }
    }

    /// Stops the job, to use its engine for something short.
    pub fn with_engine<T>(&mut self, task: impl FnOnce(&mut Engine) -> T) -> T {
        self.stop();
        task(&mut locked(&self.memory).engine)
    }
}

impl Memory {
    fn analyse<G: Notated>(
        &mut self,
        game: Transcript<G>,
        at: usize,
        notation: Notation,
        monitor: &Monitor,
        findings: &Mutex<Findings>,
    ) {
        let (mut study, mut review) = (Study::new(game.positions()[at].clone()), Review::new(game));
        if let Some(earlier) = self.review.downcast_ref() {
            review.inherit(earlier);
        }
        let show_review = |review: &Review<G>| locked(findings).show_review(review, notation);
        let slice = |seconds| TimeSlice::new(Duration::from_secs_f64(seconds), monitor);
        show_review(&review);
        for (round, seconds) in STINT_SECONDS.into_iter().enumerate() {
            study.advance(&mut self.engine, &slice(seconds), &|study| {
                locked(findings).show_study(study, notation)
            });
            if monitor.is_cancelled() {
                break;
            }
            if let Some(value) = study.value {
                review.learn(at, Finding { value, best: study.best });
                show_review(&review);
            }
            // The study is at that very position already.
            if review.last_unproven() != Some(at) {
                review.prove(&mut self.engine, &slice(seconds), &show_review);
            }
            if round == 1 {
                review.estimate(&mut self.engine, &slice(STINT_SECONDS[2]), &show_review);
            }
            if monitor.is_cancelled() || study.is_complete() && review.last_unproven().is_none() {
                break;
            }
        }
        self.review = Box::new(review);
    }
}
