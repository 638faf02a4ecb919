package storage

import (
	"os"
	"syscall"
	"unsafe"
)

// prefault asks the system for the pages of memory that is about to be written, which is far quicker than a fault on each.
func prefault(memory []byte) {
	const worthACall, populateForWriting = 256 << 10, 23 // MADV_POPULATE_WRITE
	if len(memory) >= worthACall {
		toPage := -uintptr(unsafe.Pointer(&memory[0])) % uintptr(os.Getpagesize())
		_ = syscall.Madvise(memory[toPage:], populateForWriting) // a system that refuses takes the faults as usual
	}
}
