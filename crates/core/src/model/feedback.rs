//! Transform feedback objects, the default one included.

use super::Model;
use super::bindings::Range;
use super::objects::reserved::DEFAULT_FEEDBACK;
use crate::calls::{Id, Op};
use crate::gl::*;

#[derive(Clone, Debug, Default)]
pub(crate) struct Feedback {
    pub ranges: Vec<Range>,
    /// The primitive mode and program that it was begun with, until it ends.
    pub begun: Option<(u32, Id)>,
    pub paused: bool,
}

impl Feedback {
    pub fn is_active(&self) -> bool {
        self.begun.is_some()
    }

    /// Whether draws write to its buffers now.
    pub fn is_capturing(&self) -> bool {
        self.is_active() && !self.paused
    }
}

impl Model {
    pub fn feedback(&self) -> Option<&Feedback> {
        self.objects.feedback(self.bindings.feedback)
    }

    pub(super) fn bind_feedback(&mut self, id: Id) -> Option<()> {
        let id = if id == 0 { DEFAULT_FEEDBACK } else { id };
        self.objects.feedback(id).filter(|_| !self.feedback().is_some_and(Feedback::is_capturing))?;
        self.mark_bound(id)?;
        self.bindings.feedback = id;
        Some(())
    }

    pub(super) fn begin_feedback(&mut self, mode: u32) -> Option<()> {
        let program = self.bindings.program;
        let feedback = self.feedback()?;
        let has_buffer = feedback.ranges.first().is_some_and(|range| range.buffer != 0);
        if !matches!(mode, POINTS | LINES | TRIANGLES) || feedback.is_active() || !has_buffer {
            return None;
        }
        self.objects.program(program)?.captures_varyings().then_some(())?;
        self.objects.feedback_mut(self.bindings.feedback)?.begun = Some((mode, program));
        self.active_feedbacks += 1;
        Some(())
    }

    pub fn with_feedback_paused(&self) -> Model {
        let mut model = self.clone();
        model.step_feedback(Op::PauseTransformFeedback);
        model
    }

    /// Pauses, resumes or ends.
    pub(super) fn step_feedback(&mut self, op: Op) -> Option<()> {
        let (_, program) = self.feedback()?.begun?;
        if op == Op::ResumeTransformFeedback && program != self.bindings.program {
            return None;
        }
        let feedback = self.objects.feedback_mut(self.bindings.feedback)?;
        feedback.paused = op == Op::PauseTransformFeedback;
        if op == Op::EndTransformFeedback {
            feedback.begun = None;
            self.active_feedbacks -= 1;
        }
        Some(())
    }
}
