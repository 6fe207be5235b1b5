//! What the evaluation sees on a board.

use std::array::from_fn;

use crate::bits::Bits;
use crate::search::rules::MoveId;
use crate::sos::board::Board;
use crate::sos::geometry::Geometry;
use crate::sos::structure::{LiveTriples, MoveSet, Moves, Run, Triples};

/// The run after a gift is followed this far. Anything longer is just "a lot".
const GIFT_REACH: u32 = 8;

/// Every gift is priced in a minefield of up to this many squares; in others, only the likeliest few.
const FEW_BLANKS: u32 = 32;
const GIFTS_PRICED: (usize, usize) = (2 * FEW_BLANKS as usize, 8);

/// The cheapest gift among some triples, and what is left once its run is written out.
#[derive(Clone, Copy, Debug, Default)]
pub struct Sacrifice {
    pub cost: u32,
    pub can_be_declined: bool,
    /// The squares beyond its run that are mined, and those that are not.
    pub mines_left: u32,
    pub safe_left: u32,
    /// The cheapest way into those mines.
    pub next_cost: u32,
}

impl Sacrifice {
    fn cheapest<B: Bits>(live: &LiveTriples<B>) -> Option<Self> {
        let run = cheapest_gift(live)?;
        let beyond = live.beyond(&run);
        let mines = beyond.mines();
        Some(Self {
            cost: run.worth,
            can_be_declined: live.can_decline(&run),
            mines_left: mines.count(),
            safe_left: (beyond.blanks & !mines).count(),
            next_cost: cheapest_gift(&beyond.within(mines)).map_or(0, |next| next.worth),
        })
    }
}

fn cheapest_gift<B: Bits>(live: &LiveTriples<B>) -> Option<Run<B>> {
    let mut cheapest: Option<Run<B>> = None;
    for gift in likely_gifts(live) {
        // A run that is still going after this many triples costs more.
        let to_beat = cheapest.map_or(u32::MAX, |run| run.worth);
        let run = live.run(MoveSet::only(gift), to_beat.min(GIFT_REACH));
        if run.worth == 1 {
            return Some(run);
        } else if run.worth < to_beat {
            cheapest = Some(run);
        }
    }
    cheapest
}

/// The gifts worth pricing, those with one link first.
fn likely_gifts<B: Bits>(live: &LiveTriples<B>) -> impl Iterator<Item = MoveId> {
    let links = live.links();
    let gifts = live.wanted_by(&links);
    let single = gifts - live.wanted_twice(&links);
    let isolated = single & live.completing(&links, single);
    match live.blanks.count() <= FEW_BLANKS {
        true => gifts.best_of(single, GIFTS_PRICED.0),
        false => gifts.best_of(if isolated.is_empty() { single } else { isolated }, GIFTS_PRICED.1),
    }
}

/// How the minefield may still change, as safe moves turn open triples into links.
#[derive(Clone, Copy, Debug)]
pub struct Threats<B> {
    /// The open triples with two or three squares outside the minefield.
    pub unmined: Triples<B>,
    /// The squares that could ever be mined: the same core that bounds the solver.
    pub core: B,
    /// The squares that would be mined if every open triple with a safe move became a link.
    pub threatened: B,
    /// The safe moves that link two threatened squares.
    pub linkers: MoveSet<B>,
    /// Those of them that link two letters whose rivals are already gifts.
    pub closers: MoveSet<B>,
    /// The safe moves that tie a square to the minefield by its second letter.
    pub extenders: MoveSet<B>,
    /// The safe moves that make a trap, `S--S`.
    pub trap_makers: MoveSet<B>,
}

impl<B: Bits> Threats<B> {
    fn new(live: &LiveTriples<B>, mines: B) -> Self {
        let (links, open) = (live.links(), live.open());
        let safe = MoveSet::on(live.blanks) - live.wanted_by(&links);
        let unmined = live.mostly_in(&open, live.blanks & !mines);
        let ready = live.needing(&open, safe);
        let threatened = live.mined_by(&from_fn(|way| ready[way] | links[way]));
        let half_mined = live.wanted_by(&live.mostly_in(&links, threatened)).rivals();
        let half_tied = live.wanted_by(&live.touching(&links, mines)).rivals();
        Self {
            unmined,
            core: live.mined_by(&live.all),
            threatened,
            linkers: safe & live.completing(&open, MoveSet::on(threatened)),
            closers: safe & live.completing(&open, half_mined),
            extenders: safe & live.completing(&unmined, half_tied | MoveSet::on(mines)),
            trap_makers: safe & live.trap_makers(),
        }
    }
}

/// The run that waits for the mover, and the board beyond it.
#[derive(Clone, Copy, Debug)]
pub struct Features<B> {
    pub live: LiveTriples<B>,
    pub scoring: MoveSet<B>,
    pub run: Run<B>,
    /// The triples beyond the run, which the fields below describe.
    pub rest: LiveTriples<B>,
    pub mines: B,
    pub threats: Threats<B>,
    /// The way into the minefield, for whoever runs out of safe moves.
    pub last_resort: Option<Sacrifice>,
}

impl<B: Bits> Features<B> {
    pub fn of(geometry: &Geometry<B>, board: &Board<B>) -> Self {
        let live = LiveTriples::new(geometry, board);
        let scoring = live.scoring();
        let (run, rest) = match scoring.is_empty() {
            true => (Run { moves: scoring, ends: scoring, worth: 0 }, live),
            false => {
                let run = live.run(scoring, u32::MAX);
                (run, live.beyond(&run))
            }
        };
        let mines = rest.mines();
        Self {
            live,
            scoring,
            run,
            rest,
            mines,
            threats: Threats::new(&rest, mines),
            last_resort: Sacrifice::cheapest(&rest.within(mines)),
        }
    }

    /// Whether the value is 0 for certain: nothing scores, and nobody can ever be made to give.
    pub fn is_drawn(&self) -> bool {
        self.scoring.is_empty() && self.threats.core.is_empty()
    }

    /// The safe moves that lay mines, then those that threaten to. None while there is a point to take.
    pub fn trap_moves(&self) -> Vec<MoveId> {
        let Threats { trap_makers, closers, linkers, .. } = self.threats;
        let kinds = [trap_makers, (closers & linkers) - trap_makers, linkers - closers - trap_makers];
        kinds.into_iter().filter(|_| self.scoring.is_empty()).flat_map(MoveSet::members).collect()
    }

    /// The squares that can be filled safely, now or later.
    pub fn safe_squares(&self) -> B {
        self.rest.blanks & !self.mines
    }
}
