package traffic

import "math/bits"

// bitList is a list of bits, in pages that are never copied once there is more than one.
type bitList struct {
	Pages  [][]uint64
	Length uint64
}

const wordsInPage = 1 << 13

// put appends a value that fits a width, of 1 to 64.
func (l *bitList) put(value uint64, width uint8) {
	used := l.Length % 64
	if l.Length += uint64(width); used > 0 {
		page := l.Pages[len(l.Pages)-1]
		if page[len(page)-1] |= value << used; used+uint64(width) <= 64 {
			return
		}
		value >>= 64 - used
	}
	if len(l.Pages) == 0 {
		l.Pages = append(l.Pages, nil)
	} else if len(l.Pages[len(l.Pages)-1]) == wordsInPage {
		l.Pages = append(l.Pages, make([]uint64, 0, wordsInPage))
	}
	l.Pages[len(l.Pages)-1] = append(l.Pages[len(l.Pages)-1], value)
}

const widthBits = 6

// putNumber appends any value, in its usual width if it fits. If not, that is all ones, and the value follows with its own width.
func (l *bitList) putNumber(value uint64, usual uint8) {
	most := uint64(1)<<usual - 1
	if l.put(min(value, most), usual); value >= most {
		width := uint8(bits.Len64(value))
		l.put(uint64(width-1), widthBits)
		l.put(value, width)
	}
}

func (l *bitList) putSigned(value int64, usual uint8) { l.putNumber(uint64(value<<1^value>>63), usual) }

// bitReader reads what was put.
type bitReader struct {
	list *bitList
	at   uint64
}

func (r *bitReader) get(width uint8) uint64 {
	word := func(n uint64) uint64 { return r.list.Pages[n/wordsInPage][n%wordsInPage] }
	n, used := r.at/64, r.at%64
	value := word(n) >> used
	if r.at += uint64(width); used+uint64(width) > 64 {
		value |= word(n+1) << (64 - used)
	}
	return value & (1<<width - 1)
}

func (r *bitReader) number(usual uint8) uint64 {
	if value := r.get(usual); value < 1<<usual-1 {
		return value
	}
	return r.get(uint8(r.get(widthBits)) + 1)
}

func (r *bitReader) signed(usual uint8) int64 {
	value := r.number(usual)
	return int64(value>>1) ^ -int64(value&1)
}
