package main

import (
	"cmp"
	"image"
	"image/color"
	"image/draw"
	"slices"

	"github.com/borough/borough/ecs"
)

// painter is the draw pass. It is no system: it reads the world between ticks, through the world's own handles.
type painter struct {
	world   *ecs.World
	pos     ecs.Read[position]
	vel     ecs.Read[velocity]
	look    ecs.Read[sprite]
	visible *ecs.Query
	// queue keeps its memory from frame to frame.
	queue []placed
}

type placed struct {
	position
	sprite
}

func newPainter(w *ecs.World) *painter {
	p := &painter{world: w, pos: ecs.Reads[position](w), vel: ecs.Reads[velocity](w), look: ecs.Reads[sprite](w)}
	p.visible = w.Query(ecs.All(p.pos, p.look), ecs.Optional(p.vel))
	return p
}

// draw shows moving things the given fraction of a step ahead, so that they glide at any frame rate.
func (p *painter) draw(screen *image.RGBA, ahead float64) {
	p.queue = p.queue[:0]
	for c := range p.visible.Chunks(p.world) {
		vel, look := p.vel.Column(c), p.look.Column(c)
		for i, at := range p.pos.Column(c) {
			if vel != nil {
				at = position{at.X + ahead*vel[i].X, at.Y + ahead*vel[i].Y}
			}
			// After a load, a transient value is zero until the game fills it in again.
			if look[i].Image != nil {
				p.queue = append(p.queue, placed{at, look[i]})
			}
		}
	}
	slices.SortStableFunc(p.queue, func(a, b placed) int { return cmp.Compare(a.Y, b.Y) })

	draw.Draw(screen, image.Rect(0, 0, width, horizon), image.NewUniform(sky), image.Point{}, draw.Src)
	draw.Draw(screen, image.Rect(0, horizon, width, height), image.NewUniform(grass), image.Point{}, draw.Src)
	for _, s := range p.queue {
		box := s.Image.Bounds()
		draw.Draw(screen, box.Add(image.Pt(int(s.X), int(s.Y))), s.Image, box.Min, draw.Over)
	}
}

var (
	sky    = color.RGBA{196, 226, 245, 255}
	grass  = color.RGBA{176, 208, 140, 255}
	leaf   = color.RGBA{58, 125, 80, 255}
	orange = color.RGBA{240, 140, 50, 255}
	ink    = color.RGBA{52, 48, 44, 255}

	ball = disc(8, 0, orange)
	tree = disc(18, 14, leaf)
)

// disc returns an outlined circle on a stalk, with its feet at the origin.
func disc(radius, stalk int, fill color.RGBA) *image.RGBA {
	img := image.NewRGBA(image.Rect(-radius, -2*radius-stalk, radius, 0))
	for y := img.Rect.Min.Y; y < 0; y++ {
		for x := -radius; x < radius; x++ {
			dy := y + stalk + radius
			switch squared := x*x + dy*dy; {
			case squared < (radius-1)*(radius-1):
				img.SetRGBA(x, y, fill)
			case squared < radius*radius, y >= -stalk && x*x <= 4:
				img.SetRGBA(x, y, ink)
			}
		}
	}
	return img
}
