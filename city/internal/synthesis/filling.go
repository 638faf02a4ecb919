package synthesis

// fill draws the households of a zone's homes. A size that is too large for the home in hand is owed to a later one, or the
// zone would be short of families.
func (f *fitter) fill(z *zone) {
	f.weigh(z)
	var owed [MaxSize + 1]int
	for _, home := range z.homes {
		for room := int(home.Residents); room > 0; {
			h := f.next(z, room, &owed)
			home.Households, room = append(home.Households, h), room-int(h.Size)
			f.count(z, &h, 1)
		}
	}
}

func (f *fitter) next(z *zone, room int, owed *[MaxSize + 1]int) Household {
	for size := min(room, MaxSize); size > 1; size-- {
		if owed[size] > 0 {
			owed[size]--
			return z.sample.draw(f.random, size, size)
		}
	}
	const tries = 16
	for range tries {
		h := z.sample.draw(f.random, 1, MaxSize)
		if int(h.Size) <= room {
			return h
		}
		owed[h.Size]++
	}
	return z.sample.draw(f.random, 1, room)
}
