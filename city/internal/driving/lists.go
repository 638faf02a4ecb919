package driving

// Take returns the index of a free place in a list, which it lengthens if need be.
func Take[T any](list *[]T, spare *[]int32) int32 {
	if last := len(*spare) - 1; last >= 0 {
		i := (*spare)[last]
		*spare = (*spare)[:last]
		return i
	}
	*list = append(*list, *new(T))
	return int32(len(*list) - 1)
}

// Grown returns a list with at least n items, the new ones zero.
func Grown[T any](list []T, n int) []T { return append(list, make([]T, max(0, n-len(list)))...) }
