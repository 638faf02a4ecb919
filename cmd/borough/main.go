// Borough simulates every resident of a real or generated town. Run "borough --help" to see how.
package main

import "github.com/borough/borough"

func main() { borough.Main() }
