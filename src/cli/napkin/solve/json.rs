//! Answers as JSON, one object a line.

use serde_json::{Map, Value, json};

use super::answer::{Advice, Answer, Worth};
use crate::Error;

pub fn answer(position: &str, answer: &Answer) -> String {
    let mut object = json!({
        "position": position,
        "value": number(answer.worth.value),
        "exact": answer.worth.is_exact(),
        "lower": number(answer.worth.lower),
        "upper": number(answer.worth.upper),
        "move": answer.advice.best,
        "nodes": answer.nodes,
        "seconds": answer.time.as_secs_f64(),
    });
    if let Some(moves) = moves(&answer.advice) {
        object["moves"] = moves;
    }
    if let Some(six) = &answer.after_six {
        object["value_after_one_to_five"] = number(answer.advice.worth.value);
        object["value_after_six"] = number(six.worth.value);
        object["move_after_six"] = json!(six.best);
        if let Some(moves) = moves(six) {
            object["moves_after_six"] = moves;
        }
    }
    if let Some(terms) = &answer.terms {
        let terms = terms
            .iter()
            .map(|term| json!({"name": term.name, "finding": term.finding, "points": term.points}));
        object["terms"] = terms.collect();
    }
    object.to_string()
}

pub fn error(position: &str, error: &Error) -> String {
    json!({"position": position, "error": error.to_string()}).to_string()
}

/// A move that the limits left unproven has no value, so that an estimate cannot pass for one.
fn moves(advice: &Advice) -> Option<Value> {
    let entry = |(mv, worth): &(String, Worth)| {
        (mv.clone(), if worth.is_exact() { number(worth.value) } else { Value::Null })
    };
    Some(advice.moves.as_ref()?.iter().map(entry).collect::<Map<_, _>>().into())
}

fn number(value: f64) -> Value {
    if value.fract() == 0.0 { json!(value as i64) } else { json!(value) }
}
