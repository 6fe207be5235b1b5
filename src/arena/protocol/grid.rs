//! The triples through each square of an SOS grid, for working out which letters a turn held.

use crate::sos::{Letter, Move, Position};

/// What each square holds, in reading order.
pub type Letters = [Option<Letter>];

/// Two other squares, each with the letter that it needs to complete a word.
pub type Needs = [(usize, Letter); 2];

pub struct Grid {
    columns: usize,
    /// For each square, the words that an S there could be part of, then those for an O.
    words: Vec<[Vec<Needs>; 2]>,
}

impl Grid {
    pub fn of(position: &Position) -> Self {
        use Letter::{O, S};
        let columns = position.columns();
        let mut words = vec![[Vec::new(), Vec::new()]; position.rows() * columns];
        let mut triples = Vec::from_iter(position.triples());
        // A turn is then put in an order that follows the page.
        triples.sort_by_key(|&[_, middle, _]| middle);
        for [first, middle, last] in triples {
            words[first][S as usize].push([(middle, O), (last, S)]);
            words[last][S as usize].push([(middle, O), (first, S)]);
            words[middle][O as usize].push([(first, S), (last, S)]);
        }
        Self { columns, words }
    }

    pub fn words(&self, square: usize, letter: Letter) -> &[Needs] {
        &self.words[square][letter as usize]
    }

    pub fn points(&self, letters: &Letters, square: usize, letter: Letter) -> usize {
        let is_met = |needs: &&Needs| needs.iter().all(|&(other, needed)| letters[other] == Some(needed));
        self.words(square, letter).iter().filter(is_met).count()
    }

    /// How many blanks a run of scoring moves could reach, if a square might hold both letters at once.
    pub fn squares_that_may_score(&self, letters: &Letters) -> usize {
        let mut reached = vec![[false; 2]; letters.len()];
        let mut to_try: Vec<usize> = (0..letters.len()).collect();
        while let Some(square) = to_try.pop() {
            for letter in [Letter::S, Letter::O] {
                let may_hold = |&(other, needed): &(usize, Letter)| {
                    letters[other] == Some(needed) || reached[other][needed as usize]
                };
                let words = self.words(square, letter);
                if letters[square].is_none()
                    && !reached[square][letter as usize]
                    && words.iter().any(|needs| needs.iter().all(may_hold))
                {
                    reached[square][letter as usize] = true;
                    to_try.extend(words.iter().flatten().map(|&(other, _)| other));
                }
            }
        }
        reached.iter().filter(|letters| letters.contains(&true)).count()
    }

    pub fn move_at(&self, square: usize, letter: Letter) -> Move {
        Move { row: square / self.columns + 1, column: square % self.columns + 1, letter }
    }

    /// Orders as many of the new letters as can each score in turn, and returns the rest beside them.
    ///
    /// A letter that scores still scores after any other is written, so no choice is ever undone.
    pub fn scoring_order(&self, before: &Letters, after: &Letters) -> (Vec<Move>, Vec<Move>) {
        let (mut letters, mut order) = (before.to_vec(), Vec::new());
        let mut to_try: Vec<usize> = (0..letters.len()).rev().collect();
        while let Some(square) = to_try.pop() {
            let (None, Some(letter)) = (letters[square], after[square]) else { continue };
            if self.points(&letters, square, letter) > 0 {
                letters[square] = Some(letter);
                order.push(self.move_at(square, letter));
                to_try.extend(self.words(square, letter).iter().flatten().map(|&(other, _)| other));
            }
        }
        let unwritten = (0..letters.len()).filter(|&square| letters[square].is_none());
        (order, unwritten.filter_map(|square| Some(self.move_at(square, after[square]?))).collect())
    }
}
