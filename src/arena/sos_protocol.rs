//! Asking an SOS program for a turn, and checking the file that it saves.

use std::fs;
use std::io::ErrorKind::NotFound;
use std::path::Path;

use super::grid::Grid;
use super::no_move::NoMove;
use super::process::Finished;
use super::program::Filling;
use super::referee::Refereed;
use super::unsaved::cheapest_filling;
use crate::Game;
use crate::sos::{Move, Position};
use crate::text::{counted, read_limited};

const INPUT: &str = "input.txt";
const OUTPUT: &str = "output.txt";

impl Refereed for Position {
    const NAME: &'static str = "sos";
    const PLACEHOLDERS: &'static [&'static str] = &["{input}", "{output}"];

    fn pose(&self, scratch: &Path) -> Result<Vec<Filling>, NoMove> {
        let (input, output) = (scratch.join(INPUT), scratch.join(OUTPUT));
        // The last program may have left anything under these names.
        let clear = |path| {
            fs::remove_file(path).or_else(|cause| if cause.kind() == NotFound { Ok(()) } else { Err(cause) })
        };
        clear(&input)
            .and(clear(&output))
            .and_then(|()| fs::write(&input, self.to_file_text()))
            .map_err(NoMove::scratch)?;
        Ok(vec![("{input}", vec![input.into()]), ("{output}", vec![output.into()])])
    }

    fn answer(&self, scratch: &Path, _call: &Finished) -> Result<Vec<Move>, NoMove> {
        let output = scratch.join(OUTPUT);
        let turn = match fs::metadata(&output) {
            Err(_) => unsaved_turn(self),
            // Opening a named pipe would wait for ever.
            Ok(metadata) if !metadata.is_file() => Err("saved something that is not a file".to_owned()),
            Ok(_) => read_limited(&output)
                .and_then(|bytes| Position::from_file_bytes(&bytes))
                .map_err(|fault| format!("saved an unreadable file: {fault}"))
                .and_then(|saved| saved_turn(self, &saved)),
        };
        turn.map_err(NoMove::Forfeit)
    }
}

/// The letters that lead from `before` to `saved` in one legal turn, or why none do.
fn saved_turn(before: &Position, saved: &Position) -> Result<Vec<Move>, String> {
    let size = |position: &Position| format!("{}x{}", position.rows(), position.columns());
    if size(saved) != size(before) {
        return Err(format!("saved a grid of {}, expected {}", size(saved), size(before)));
    }
    let (grid, old, new) = (Grid::of(before), before.letters(), saved.letters());
    for (square, (&old, &new)) in old.iter().zip(&new).enumerate() {
        if let Some(letter) = old.filter(|_| old != new) {
            let Move { row, column, .. } = grid.move_at(square, letter);
            return Err(format!("changed the {letter} at row {row}, column {column}"));
        }
    }
    let (mut turn, unscoring) = grid.scoring_order(&old, &new);
    match (turn.last(), &unscoring[..]) {
        (None, []) => return Err("wrote no letter".to_owned()),
        (Some(last), []) if saved.moves_left() > 0 => {
            return Err(format!("stopped after scoring with {last}, but must move again"));
        }
        (_, [one, other, ..]) => {
            let count = counted(unscoring.len() as u64, "letter");
            return Err(format!(
                "wrote {count} that score nothing, such as {one} and {other}; one ends the turn"
            ));
        }
        _ => turn.extend(unscoring),
    }
    let mut after = before.clone();
    let points: u64 = turn.iter().filter_map(|&mv| after.play(mv).ok()).map(u64::from).sum();
    let ((mover, opponent), found) = (before.scores(), saved.scores());
    let expected = (opponent, mover + points);
    if found != expected {
        let [found, expected] = [found, expected].map(|(first, second)| format!("{first} {second}"));
        return Err(format!("saved the wrong score: found {found}, expected {expected}"));
    }
    Ok(turn)
}

/// The assignment's own loop saves nothing when a scoring move fills the board.
fn unsaved_turn(before: &Position) -> Result<Vec<Move>, String> {
    let (grid, old) = (Grid::of(before), before.letters());
    let full = cheapest_filling(&grid, &old)
        .ok_or("saved no file, and no run of scoring moves was found that fills the board")?;
    Ok(grid.scoring_order(&old, &full).0)
}

#[cfg(test)]
mod tests;
