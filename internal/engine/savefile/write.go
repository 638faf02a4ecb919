package savefile

import (
	"bufio"
	"encoding/binary"
	"encoding/json"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/borough/borough/internal/engine/storage"
)

type writer struct {
	walker
	out      *bufio.Writer
	written  uint64
	checksum uint32
	// weight is the credit that the reader will need for all that has been written.
	weight   uint64
	encoded  storage.Writer
	versions []uint64
}

// Write writes a store's state. If the state cannot be saved, it fails before writing anything.
func Write(out io.Writer, s *storage.Store) error {
	if err := s.Storable(); err != nil {
		return err
	}
	m := describe(s)
	vacant, free := s.Vacant()
	m.Free, m.Retired = uint32(free), uint32(len(vacant)-free)
	if err := m.check(); err != nil {
		return err
	}
	return write(out, s, m, vacant)
}

func write(out io.Writer, s *storage.Store, m *manifest, vacant []storage.Entity) error {
	text, err := json.Marshal(m)
	if err != nil {
		return err
	}
	w := &writer{out: bufio.NewWriterSize(out, 32<<10)}
	w.run = func(c *coder, j *job) { j.frame = c.appendFrame(j.frame[:0], j.shape, j.values, j.n) }
	w.finish = func(j *job) error { return w.put(j.frame) }
	w.start(s.Host.Workers())
	defer w.stop()

	header := binary.LittleEndian.AppendUint32([]byte(magic), m.format())
	w.err = w.put(binary.LittleEndian.AppendUint32(header, uint32(len(text))))
	w.frames(byteShape, one(text), false)
	w.frames(entityShape, one(vacant), false)
	w.weight = uint64(len(text))*manifestWeight + uint64(len(vacant))*rowWeight + uint64(len(m.Types)*len(m.Tables))
	for _, t := range usedTables(s) {
		if err := w.table(t); err != nil {
			return err
		}
	}
	for _, t := range s.Singletons() {
		w.weight += uint64(rowWeightOf(t))
		if err := w.values(t, []storage.Span{t.SingleSpan()}); err != nil {
			return fmt.Errorf("%s: %w", t.Name, err)
		}
	}
	for _, t := range s.Relations {
		if t.Links.Count > 0 {
			w.weight += uint64(len(s.Records)) * nodeWeight
			w.frames(lengthShape, one(t.Links.Order()), false)
		}
	}
	if err := w.drain(); err != nil {
		return err
	}
	return w.close()
}

func (w *writer) put(p []byte) error {
	w.written += uint64(len(p))
	w.checksum = crc32.Update(w.checksum, castagnoli, p)
	_, err := w.out.Write(p)
	return err
}

// close pads the file until it is long enough for its weight (see creditPerByte), and writes the trailer. The buffer
// remembers a failure until it is flushed.
func (w *writer) close() error {
	if need := (w.weight + creditPerByte - 1) / creditPerByte; need > w.written+trailerSize {
		_ = w.put(make([]byte, need-w.written-trailerSize))
	}
	_ = w.put(binary.LittleEndian.AppendUint64(nil, w.written+trailerSize))
	_ = w.put(binary.LittleEndian.AppendUint32(nil, w.checksum))
	return w.out.Flush()
}

func (w *writer) table(t *storage.Table) error {
	rows := t.Len()
	w.weight += uint64(rows) * rowWeight
	w.frames(entityShape, one(t.Entities), false)
	w.versions = w.versions[:0]
	for b := range storage.Blocks(rows) {
		w.versions = append(w.versions, t.Version(b))
	}
	w.frames(wordShape, one(w.versions), true)
	for _, c := range usedColumns(t) {
		w.weight += uint64(rows) * uint64(rowWeightOf(c.Type))
		// A write older than its block's last structural change has no effect on any query. Write the later version, so
		// that equal states give equal bytes.
		w.versions = w.versions[:0]
		for b := range storage.Blocks(rows) {
			w.versions = append(w.versions, max(c.Version(b), t.Version(b)))
		}
		w.frames(wordShape, one(w.versions), true)
		if c.Type.InPlace {
			w.frames(wordShape, one(c.Present[:(rows+63)/64]), false)
		}
		if err := w.eachSlab(c, rows, func(slab []storage.Span) error { return w.slab(c.Type, slab) }); err != nil {
			return fmt.Errorf("%s: %w", c.Type.Name, err)
		}
	}
	return w.err
}

func (w *writer) slab(t *storage.Type, rows []storage.Span) error {
	if t.Role != storage.Buffer || t.Transient {
		return w.values(t, rows)
	}
	elements := w.spans.take()
	w.lengths, elements = t.AppendLists(w.lengths[:0], elements, rows)
	defer w.spans.give(elements)
	if err := w.putLengths(savedShape(t), count(elements)); err != nil {
		return err
	}
	return w.values(t, elements)
}

// putLengths writes w.lengths, which must add up to total values of a shape.
func (w *writer) putLengths(s *storage.Shape, total int) error {
	if sum(w.lengths) != uint64(total) {
		return errors.New("a string, slice or encoded value is longer than 4,294,967,295")
	}
	w.weight += uint64(total) * uint64(weightOf(s))
	w.frames(lengthShape, one(w.lengths), true)
	return nil
}

func (w *writer) values(t *storage.Type, values []storage.Span) error {
	switch {
	case t.Transient:
		return nil
	case t.Encode == nil:
		return w.sequence(t.Shape, values)
	}
	return w.eachPiece(t.Shape, pieceLen(stringShape), values, func(piece []storage.Span, _ int) error {
		content := w.encoded.Buffer()
		*content = (*content)[:0]
		w.lengths = t.AppendEncoded(w.lengths[:0], &w.encoded, piece)
		err := w.putLengths(byteShape, len(*content))
		w.frames(byteShape, one(*content), true)
		return err
	})
}

// sequence writes values piece by piece: the planes, and then the lengths and the content of each string and slice.
func (w *writer) sequence(s *storage.Shape, values []storage.Span) error {
	return w.eachPiece(s, pieceLen(s), values, func(piece []storage.Span, n int) error {
		if s.Width() > 0 {
			w.submit(w.claim(s, piece, n), false)
		}
		return s.EachTail(func(tail storage.Tail) error {
			elements := w.spans.take()
			w.lengths, elements = tail.Append(w.lengths[:0], elements, piece)
			defer w.spans.give(elements)
			if err := w.putLengths(tail.Elem(), count(elements)); err != nil {
				return err
			}
			return w.sequence(tail.Elem(), elements)
		})
	})
}

// frames writes a sequence of numbers or entities. With now, their memory may be reused once it returns. A failure to
// write is left in w.err.
func (w *writer) frames(s *storage.Shape, values []storage.Span, now bool) {
	_ = w.eachPiece(s, pieceLen(s), values, func(piece []storage.Span, n int) error {
		w.submit(w.claim(s, piece, n), now)
		return w.err
	})
}
