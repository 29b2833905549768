//! Carries out a script's steps.

use std::time::Duration;

use serde_json::Value;

use super::app::App;
use super::probe;
use super::script::Step;
use crate::browser::{Evaluated, Point, Pointer};
use crate::error::{AppFault, Result};

/// Engines poll their input once a frame, so a press has to last.
const HOLD_FRAMES: u32 = 2;
const DRAG_MOVES: u32 = 12;

pub fn perform(app: &mut App, steps: &[Step]) -> Result<()> {
    for step in steps {
        match step {
            Step::ClickOn(selector) => {
                let middle = locate(app, selector)?;
                drag(app, middle, middle, 0)?;
            }
            Step::ClickAt(point) => drag(app, *point, *point, 0)?,
            Step::Drag(from, to) => drag(app, *from, *to, DRAG_MOVES)?,
            Step::Move(point) => point_at(app, Pointer::Move, *point)?,
            Step::Keys(keys) => {
                for (key, down) in keys.iter().flat_map(|key| [(key, true), (key, false)]) {
                    app.page.key(key, down)?;
                    app.advance(HOLD_FRAMES)?;
                }
            }
            Step::Frames(count) => app.advance(*count)?,
            Step::Wait(selector) => drop(locate(app, selector)?),
            Step::Until(expression) => until(app, expression)?,
            Step::Eval(code) => eval(app, code)?,
        }
    }
    Ok(())
}

fn point_at(app: &mut App, action: Pointer, point: Point) -> Result<()> {
    app.page.pointer(action, point)?;
    app.advance(HOLD_FRAMES)
}

fn drag(app: &mut App, from: Point, to: Point, moves: u32) -> Result<()> {
    point_at(app, Pointer::Move, from)?;
    point_at(app, Pointer::Press, from)?;
    for done in 1..=moves {
        let along = |axis: usize| from[axis] + (to[axis] - from[axis]) * f64::from(done) / f64::from(moves);
        point_at(app, Pointer::Drag, [along(0), along(1)])?;
    }
    point_at(app, Pointer::Release, to)
}

/// Runs frames until `found` gives something, within the page's limit.
fn wait<T>(app: &mut App, step: String, found: impl FnMut(&mut App) -> Result<Option<T>>) -> Result<T> {
    let waited = app.page.limit;
    app.run_until(waited, found)?.ok_or_else(|| AppFault::StepTimedOut { step, waited, clues: app.clues() }.into())
}

/// The value of an expression in the top document; null while there is none.
fn value_of(app: &mut App, expression: &str) -> Result<Value> {
    match app.top().map(|top| app.page.evaluate(&top, expression)).transpose()? {
        Some(Evaluated::Value(value)) => Ok(value),
        Some(Evaluated::Threw(exception)) => Err(AppFault::StepThrew(exception).into()),
        Some(Evaluated::Gone) | None => Ok(Value::Null),
    }
}

fn locate(app: &mut App, selector: &str) -> Result<Point> {
    let expression = probe::order(&format!("locate({})", Value::from(selector)));
    wait(app, format!("wait {selector}"), |app| Ok(serde_json::from_value(value_of(app, &expression)?).ok()))
}

fn until(app: &mut App, expression: &str) -> Result<()> {
    // `game.ready` throws until there is a `game`, which only means "not yet". A syntax error still shows.
    let test = format!("try {{ !!({expression}\n) }} catch {{ false }}");
    wait(app, format!("until {expression}"), |app| Ok((value_of(app, &test)? == true).then_some(())))
}

/// Frames go on running while the code's promise is pending, since it may be waiting for them.
fn eval(app: &mut App, code: &str) -> Result<()> {
    let step = format!("eval {code}");
    let top = wait(app, step.clone(), |app| Ok(app.top()))?;
    // Its value is not wanted, and may be too large to send.
    let pending =
        app.page.begin(&top, &format!("Promise.resolve((0, eval)({})).then(() => {{}})", Value::from(code)))?;
    match wait(app, step, |app| app.page.collect(&pending, Duration::ZERO))? {
        Evaluated::Threw(exception) => Err(AppFault::StepThrew(exception).into()),
        Evaluated::Value(_) | Evaluated::Gone => Ok(()),
    }
}
