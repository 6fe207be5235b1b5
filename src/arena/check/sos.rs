//! The checks of an SOS entry.

mod cases;

use cases::{Sos, best_moves, decisive, uneven, value, value_of};

use super::entry::{Checked, Entry};
use super::{Assignment, Test};
use crate::Game;
use crate::arena::process::caller::Call;
use crate::arena::protocol::sos::{after_turn, turn_between};
use crate::error::quoted;
use crate::play::stable_rng::StableRng;
use crate::sos::{Move, Position};
use crate::text::{counted, signed};

impl Assignment for Position {
    fn tests(rng: &mut StableRng) -> Vec<Test<Self>> {
        let valued = |name, cases| Test { admit: decisive, ..Test::new(name, cases, is_perfect) };
        vec![
            Test::new("turn", cases::any_stage(rng), |entry, case| turn(entry, case).map(drop)),
            Test { judge: has_best_points, ..valued("directions", cases::one_word(rng)) },
            Test { judge: has_best_points, ..valued("multiple", cases::several_words()) },
            Test { admit: uneven, ..Test::new("scores", cases::scoring_or_not(rng), has_swapped_scores) },
            Test::new("format", cases::narrow_and_wide(rng), has_exact_format),
            Test::new("full", cases::full_or_nearly(rng), copes_with_a_full_board),
            Test { sets_search: true, ..valued("endgame", cases::endgames(rng)) },
        ]
    }
}

/// A legal turn, whatever was saved as its score.
struct Turn {
    letters: Vec<Move>,
    points: u64,
    /// `None` if a point filled the board, where the assignment saves nothing.
    saved: Option<Position>,
    call: Call<Position>,
}

fn turn(entry: &Entry<'_>, case: &Sos) -> Checked<Turn> {
    let call = entry.call(case)?;
    let saved = call.response.saved.as_deref().and_then(|bytes| Position::from_file_bytes(bytes).ok());
    let miscounted =
        saved.as_ref().filter(|_| call.ended_well).and_then(|saved| turn_between(&case.position, saved).ok());
    match call.turn.clone().or_else(|reason| miscounted.ok_or(reason)) {
        Ok(letters) => Ok(Turn { points: after_turn(&case.position, &letters).1, letters, saved, call }),
        Err(reason) => Err(case.unanswered(&call, "a file with one whole turn", &reason)),
    }
}

fn listed(moves: &[Move], separator: &str) -> String {
    Vec::from_iter(moves.iter().map(Move::to_string)).join(separator)
}

fn perfect_turn(entry: &Entry<'_>, case: &Sos) -> Checked<Turn> {
    let (turn, position) = (turn(entry, case)?, &case.position);
    let [best, found] = [value(position), value_of(position, &turn.letters)];
    if found == best {
        return Ok(turn);
    }
    let [best, found] = [best, found].map(|value| format!("whose value is {}", signed(value as f64, 0)));
    let expected = format!("a best turn, from {}, {best}", listed(&best_moves(position), " or "));
    Err(case.wrong(&turn.call, expected, format!("the turn {}, {found}", listed(&turn.letters, " "))))
}

fn is_perfect(entry: &Entry<'_>, case: &Sos) -> Checked {
    perfect_turn(entry, case).map(drop)
}

/// The order of the scores is left to its own check.
fn has_best_points(entry: &Entry<'_>, case: &Sos) -> Checked {
    let Turn { letters, points, saved, call } = perfect_turn(entry, case)?;
    let total = |position: &Position| i128::from(position.scores().0) + i128::from(position.scores().1);
    match saved.map(|saved| total(&saved) - total(&case.position)) {
        Some(added) if added != points.into() => {
            let expected = format!("{} for the turn {}", counted(points, "point"), listed(&letters, " "));
            Err(case.wrong(&call, expected, format!("{added} added to the scores")))
        }
        _ => Ok(()),
    }
}

fn has_swapped_scores(entry: &Entry<'_>, case: &Sos) -> Checked {
    let (Turn { points, saved, call, .. }, (mover, opponent)) = (turn(entry, case)?, case.position.scores());
    match saved.map(|saved| saved.scores()) {
        Some((first, second)) if (first, second) != (opponent, mover + points) => {
            let expected =
                format!("SCORE: {opponent} {}, with the next player's points first", mover + points);
            Err(case.wrong(&call, expected, format!("SCORE: {first} {second}")))
        }
        _ => Ok(()),
    }
}

/// Line ends are the system's affair, and the last may be missing.
fn has_exact_format(entry: &Entry<'_>, case: &Sos) -> Checked {
    let Turn { saved, call, .. } = turn(entry, case)?;
    let (Some(saved), Some(bytes)) = (saved, &call.response.saved) else { return Ok(()) };
    let (clean, text) = (saved.to_file_text(), String::from_utf8_lossy(bytes));
    let (mut expected, mut found) = (clean.lines(), text.lines());
    let lines =
        std::iter::repeat_with(|| [expected.next(), found.next()]).take_while(|both| *both != [None; 2]);
    let Some((both, number)) = lines.zip(1..).find(|([expected, found], _)| expected != found) else {
        return Ok(());
    };
    let [expected, found] = both.map(|line| match line {
        None => "the end of the file".to_owned(),
        Some("") => "an empty line".to_owned(),
        Some(line) => quoted(line),
    });
    Err(case.wrong(&call, format!("{expected} at line {number}"), found))
}

/// The last letter is saved like any other. Given a full board, an entry ends and changes no letter.
fn copes_with_a_full_board(entry: &Entry<'_>, case: &Sos) -> Checked {
    if case.position.moves_left() > 0 {
        return turn(entry, case).map(drop);
    }
    let (call, expected) = (entry.call(case)?, "an orderly end, with no file saved or with the same letters");
    let is_same = |bytes: &Vec<u8>| {
        Position::from_file_bytes(bytes).is_ok_and(|saved| saved.to_string() == case.position.to_string())
    };
    match &call.turn {
        Err(reason) if !call.ended_well || !call.response.saved.iter().all(is_same) => {
            Err(case.unanswered(&call, expected, reason))
        }
        _ => Ok(()),
    }
}
