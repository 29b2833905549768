//! Clears, blits and invalidations: the calls that can end the history of what they write to.
//!
//! A call that WebGL rejects ends nothing. So a write counts as whole only if WebGL is sure to take the call.

use super::Model;
use super::drawing::Planes;
use super::framebuffer::Attachment;
use super::objects::reserved::DEFAULT_FRAMEBUFFER;
use crate::content::{Content, Effects, Place, Rect};
use crate::formats::Class;
use crate::gl::*;

impl Model {
    /// Whether the draw framebuffer is complete, and `takes` is true of each of its attachments among `planes`.
    fn accepts(&self, planes: Planes, takes: &dyn Fn(Place, u32) -> Option<bool>) -> bool {
        let id = self.bindings.draw_framebuffer;
        let takes = |point| self.draw_attachment(point).is_none_or(|to| takes(to.place, point) == Some(true));
        self.objects.framebuffer(id).is_some_and(|framebuffer| planes.points(framebuffer).all(takes))
            && self.is_complete(id)
    }

    /// Whether the scissor lets all of an attachment through, and `area` has all of it.
    fn reaches_all(&self, attachment: Attachment, area: [i32; 4]) -> bool {
        let Some(image) = self.objects.image(attachment.place) else { return false };
        let holds = |[x, y, width, height]: [i32; 4]| {
            let reaches =
                |start: i32, length: i32, side: u32| start <= 0 && i64::from(start) + i64::from(length) >= side.into();
            reaches(x, width, image.width) && reaches(y, height, image.height)
        };
        holds(area) && (!self.pipeline.is_enabled(SCISSOR_TEST) || holds(self.pipeline.scissor))
    }

    fn clear_covers(&self, attachment: Attachment, point: u32) -> bool {
        let unmasked = match point {
            DEPTH_ATTACHMENT => self.pipeline.depth_mask,
            STENCIL_ATTACHMENT => self.pipeline.writes_all_stencil(),
            _ => self.pipeline.writes_all_color(point - COLOR_ATTACHMENT0),
        };
        unmasked && self.reaches_all(attachment, [0, 0, i32::MAX, i32::MAX])
    }

    /// A `clear`. Depth and stencil that it leaves as new need no checkpoint, which WebGL 1 could not take.
    pub(super) fn clear_mask(&mut self, planes: Planes, fx: &mut Effects) -> Option<()> {
        self.clear(planes, Class::Float, fx)?;
        for (point, cleared) in [(DEPTH_ATTACHMENT, planes.depth), (STENCIL_ATTACHMENT, planes.stencil)] {
            let Some(attachment) = self.draw_attachment(point).filter(|_| cleared) else { continue };
            if self.clear_covers(attachment, point) && self.pipeline.clears_to_initial(point) {
                *self.objects.content_mut(attachment.place)? = Content::default();
            }
        }
        Some(())
    }

    /// A clear with this class of colour. Gives `Some` if WebGL is sure to take it.
    pub(super) fn clear(&mut self, mut planes: Planes, class: Class, fx: &mut Effects) -> Option<()> {
        (self.tracks_target() && !self.pipeline.is_enabled(RASTERIZER_DISCARD)).then_some(())?;
        let colors = Planes { depth: false, stencil: false, ..planes };
        let sure = self.accepts(colors, &|to, _| Some(self.objects.image(to)?.format.shader_class() == class));
        planes.depth &= self.pipeline.depth_mask;
        self.write_planes(planes, &|model, attachment, point| sure && model.clear_covers(attachment, point), fx);
        sure.then_some(())
    }

    /// What a blit reads for the attachment at `point`.
    fn blit_source(&self, point: u32) -> Option<Place> {
        match point {
            DEPTH_ATTACHMENT | STENCIL_ATTACHMENT => {
                Some(self.objects.framebuffer(self.bindings.read_framebuffer)?.at(point)?.place)
            }
            _ => self.read_color(),
        }
    }

    pub(super) fn blit(
        &mut self,
        from: [u32; 4],
        to: [u32; 4],
        mask: u32,
        filter: u32,
        fx: &mut Effects,
    ) -> Option<()> {
        let planes = Planes::of_mask(mask).filter(|_| self.tracks_target())?;
        let area = |corners: [u32; 4]| {
            let [x0, y0, x1, y1] = corners.map(|word| word as i32);
            [x0.min(x1), y0.min(y1), x0.abs_diff(x1) as i32, y0.abs_diff(y1) as i32]
        };
        let [x, y, width, height] = area(from).map(|word| word as u32);
        let takes = |place, point| {
            let source = self.blit_source(point).filter(|&source| source != place)?;
            let (source, target) = (self.objects.image(source)?, self.objects.image(place)?);
            let class = source.format.shader_class();
            let must_match = source.samples > 0 || matches!(point, DEPTH_ATTACHMENT | STENCIL_ATTACHMENT);
            Some(
                target.samples == 0
                    && (source.samples == 0 || from == to)
                    && (!must_match || source.format.effective() == target.format.effective())
                    && class == target.format.shader_class()
                    && (filter == NEAREST || class == Class::Float && !planes.depth && !planes.stencil)
                    && source.rect().covers(&Rect { x, y, width, height }),
            )
        };
        let sure = self.accepts(planes, &takes)
            && self.is_complete(self.bindings.read_framebuffer)
            && width.min(height) > 0
            && self.bindings.read_framebuffer != self.bindings.draw_framebuffer;
        let none = Planes { color: 0, depth: false, stencil: false };
        for (point, planes) in [
            (COLOR_ATTACHMENT0, Planes { color: planes.color, ..none }),
            (DEPTH_ATTACHMENT, Planes { depth: planes.depth, ..none }),
            (STENCIL_ATTACHMENT, Planes { stencil: planes.stencil, ..none }),
        ] {
            let Some(source) = self.blit_source(point) else { continue };
            fx.begin();
            self.read_place(source, fx);
            self.write_planes(planes, &|model, attachment, _| sure && model.reaches_all(attachment, area(to)), fx);
        }
        Some(())
    }

    /// The app says that it has no more use for what is in these attachments.
    pub(super) fn invalidate(&mut self, target: u32, points: &[u32], fx: &mut Effects) -> Option<()> {
        let framebuffer = self.bindings.framebuffer(target).filter(|&id| id != DEFAULT_FRAMEBUFFER)?;
        for &point in points {
            let both = [DEPTH_ATTACHMENT, STENCIL_ATTACHMENT];
            for &point in if point == DEPTH_STENCIL_ATTACHMENT { &both[..] } else { std::slice::from_ref(&point) } {
                let Some(Attachment { place, .. }) = self.objects.framebuffer(framebuffer)?.at(point) else { continue };
                self.settle_mipmaps(place, fx);
                self.objects.content_mut(place).into_iter().for_each(|content| *content = Content::default());
            }
        }
        Some(())
    }
}
