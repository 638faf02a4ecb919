// Command mod is the whole borough command line, with clinics added to the city:
//
//	go run ./examples/mod run --citizens 5000 --days 2 --check --out results
package main

import (
	"github.com/borough/borough"
	"github.com/borough/borough/examples/mod/clinics"
)

func main() { borough.Main(clinics.Mod()) }
