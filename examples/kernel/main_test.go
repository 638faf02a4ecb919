package main

// The hash is the same with vector instructions and without.
func Example() {
	main()
	// Output: hash c44fd8e22a551d5a
}
