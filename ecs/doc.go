// Package ecs is an entity component system that runs systems in parallel and gives the same bits on any number of
// cores.
//
// Data is reached only through handles. A system takes its handles when it is created, and that is all the scheduler
// needs to know to decide what may overlap. Between ticks the same handles, taken from the [World], work directly.
//
// # By task
//
//   - Make a world: [NewWorld], [Config].
//   - Name a type or choose how it is stored: [Register], [RegisterBuffer], [RegisterSingleton], [InPlace], [Transient].
//   - Get at components: [Reads], [Writes], and [TypeOf] to test, add and remove without access.
//   - Keep a list on an entity: [ReadsBuffer], [WritesBuffer], [BufferOf], [Buffer].
//   - Keep one value in the world: [ReadsSingleton], [WritesSingleton], [SingletonOf].
//   - Make and end entities: [Type.Spawn], [World.Spawn], [World.Destroy], and from a job [Commands].
//   - Give several values at once: [Type.Of], [World.Add], [World.Remove].
//   - Change what may have died: [Commands.IfAlive].
//   - Link entities: [RegisterRelation], [ReadsRelation], [Cascade], [Acyclic], [Setup.ParallelTrees].
//   - Tell other systems: [RegisterEvent], [Sends], [Receives].
//   - Hear of changes: [Added], [Removed], [RemovedBuffer], [Linked], [Unlinked].
//   - Copy a pattern: [World.SpawnPrefab], [World.Instantiate].
//   - Store a common value once: [RegisterShared], [ReadsShared], [Shared.Groups].
//   - Switch between menu and play: [StateOf], [State.Is], [State.Entered], [State.Left].
//   - Add and remove components: [Type.Add], [Type.Set], and Remove on any handle.
//   - Find entities: [World.Query], [Setup.Query], [Query.Chunks], [Changed].
//   - Loop past many in-place holes: [Chunk.Widen].
//   - Follow a reference: [Read.Lookup], [Write.Edit].
//   - Write a system: [System], [JobFunc], [Setup], [World.AddSystem], [World.Run].
//   - Run work in parallel: [Setup.Parallel], [Setup.ParallelRange], [Setup.Single], [Job.Grain].
//   - Let one system's jobs overlap: [Job.Uses], [Job.After].
//   - Add, scale, sum or search whole columns: package [github.com/borough/borough/ecs/vec].
//   - Get results out of a parallel job: [NewList], [NewMap], [NewSum], [NewScratch].
//   - Stay deterministic: [World.Hash], [NewRandom], package [github.com/borough/borough/ecs/portable].
//   - Play between peers: [Local], [Entity.Bits], [World.Hashes], [World.StartTracing].
//   - See where time goes: [World.StartProfiling], [World.Timings], [Timings.Speedup], [World.Schedule], [World.Channels].
//   - Prepare for saves: [World.Module], [Encoder], [Resetter].
//   - Save, load or roll back: package [github.com/borough/borough/ecs/save].
//   - Look into a running world: package [github.com/borough/borough/ecs/inspect].
//
// # Errors
//
// Bad data is an error. A programmer's mistake is a panic whose message names the system, the type and the fix; from
// within a tick it arrives as a [*Panic]. [Config].Checked finds more mistakes, at some cost in speed.
//
// A world, and everything taken from it, belongs to one goroutine at a time. Two worlds share nothing.
package ecs
