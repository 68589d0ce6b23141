// Package effect tells what a tool call would do to files, and where those lie. It runs nothing of
// the call.
//
// [Of] gives the same answer for a file tool and for a shell line: Edit, sed -i, a redirect and a
// Python one-liner all change a file. So a hook about paths needs to know no command.
//
// A line is followed in order, on a model of the disk. A later command sees the files, folders and
// links that an earlier one makes or moves. Where the files that a command picks cannot be known,
// its effect covers all that it could reach, and says so.
//
// Paths are absolute and have forward slashes on every system. Compare them with [Call.Within].
//
// Only the methods that take a context may start git or search a folder, so ask them last.
package effect

// How the package is laid out:
//
//   - simulation.go follows a line's commands, and tools.go a file tool, on tree.go's model of the disk.
//     suppose.go follows a command again as it goes when a cd fails or a variable is empty.
//   - programs_*.go are the tables of what each program does. To teach it a program, add a row there.
//     git*.go and find*.go are for the two that have a language of their own.
//   - target*.go turn an argument into paths, or into a pick: a folder, and a test of the files below it.
//   - actions.go and transfer.go are the few things that any program does to a target. Each records an
//     Effect, with the originals that it destroys: the files of today, wherever the line has moved them.
//   - loss*.go ask git which of those originals are unsaved.
//   - zone*.go tell where a path lies, and flow.go where a file's text gets to.
