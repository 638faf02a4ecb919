//go:build !linux

package storage

func prefault([]byte) {}
