package main

// The hash is the same with the kernel and with its twin.
func Example() {
	main()
	// Output: hash c44fd8e22a551d5a
}
