// Package recipes shows how to get what other engines build in: relations, clean-up on removal, and events between
// systems. Each recipe is an Example in a test file of its own, and docs/coming-from.md explains them.
package recipes
