package core

// EmergencyRules govern disasters and evacuation.
type EmergencyRules struct{}

func defaultEmergencyRules() EmergencyRules { return EmergencyRules{} }
