//! `napkin solve --checkpoint`: a solve that goes on from a file, and keeps that file up to date.

mod file;
mod keys;
mod summary;

use std::path::Path;
use std::time::{Duration, Instant};

use super::answer::Answer;
use super::effort::Effort;
use super::job::Job;
use crate::cli::napkin::signals;
use crate::cli::output::remark;
use crate::search::exact::Table;
use crate::search::results::Results;
use crate::search::stints::Stints;
use crate::{Engine, Error};
use keys::Keyed;
use summary::Summary;

pub struct Checkpoint<'a> {
    pub path: &'a Path,
    pub every: Duration,
}

impl Checkpoint<'_> {
    /// The answer, and whether the last save worked.
    pub fn solve<G: Keyed>(
        &self,
        engine: &mut Engine,
        position: &G,
        job: &Job,
    ) -> Result<(Answer, bool), Error> {
        signals::survive_file_size_limit();
        let (results, earlier) = self.open(engine, position)?;
        let (start, mut is_saved) = (Instant::now(), true);
        let mut effort = Effort::default();
        let mut save = |results: &Results, table: &Table, nodes| {
            // Nothing is new, and the file may be large.
            if nodes == 0 {
                return;
            }
            effort = Effort { nodes, time: start.elapsed() };
            let saving =
                file::save(self.path, &Summary::new(position, results, earlier + effort, table), table);
            is_saved = saving
                .inspect_err(|fault| remark(format_args!("Warning: {fault}. The last checkpoint stands.")))
                .is_ok();
        };
        let stints = Stints { results, length: self.every, save: &mut save };
        let solution =
            job.status.during(earlier, || engine.analyse_in(Some(stints), position, &job.limits, job.detail));
        let answer = Answer::new(position, &solution, job.detail, job.notation);
        Ok((Answer { time: effort.time, total: Some(earlier + effort), ..answer }, is_saved))
    }

    /// What earlier runs have proven and spent. Their table goes into the engine.
    fn open<G: Keyed>(&self, engine: &mut Engine, position: &G) -> Result<(Results, Effort), Error> {
        let table = position.solvable().table(&mut engine.store);
        let name = self.path.display();
        let Some(mut saved) = file::Saved::open(self.path).map_err(|fault| fault.at(&name))? else {
            // A file that cannot be written is better found now than after the first stint.
            file::save(self.path, &Summary::new(position, &Results::NONE, Effort::default(), table), table)?;
            return Ok((Results::NONE, Effort::default()));
        };
        let (results, effort) = saved.summary.of(position).map_err(|fault| fault.at(&name))?;
        let has_our_keys = saved.summary.cache.keys == position.keys();
        saved.finish(has_our_keys.then_some(table), &engine.threads).map_err(|fault| fault.at(&name))?;
        remark(format_args!("Resuming {name} after {effort}."));
        if !has_our_keys {
            remark("Its cache is from a release with other keys, and will be rebuilt. Its results are kept.");
        }
        Ok((results, effort))
    }
}
