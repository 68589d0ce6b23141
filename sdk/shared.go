package sdk

import "sync"

// Shared computes a value once for all the hooks that judge an event in one process, such as the
// commands of a shell line. The value's type is its key, so give it a type of its own. Hooks must
// not change it, and it must not depend on one hook's options.
func Shared[T any](e *Event, compute func(*Event) T) T {
	return memoized(e.ofEvent, func() T { return compute(e) })
}

// A memo holds one value of each type. It has a lock because a hook that missed its deadline may
// still be running.
type memo struct {
	mutex  sync.Mutex
	values []any
}

// A box keeps a value's exact type, even if that is an interface.
type box[T any] struct{ value T }

// memoized computes without the lock, so that one shared value can be made from another.
func memoized[T any](m *memo, compute func() T) T {
	if m == nil {
		return compute()
	}
	m.mutex.Lock()
	known := m.values
	m.mutex.Unlock()
	for _, value := range known {
		if found, ok := value.(box[T]); ok {
			return found.value
		}
	}
	value := compute()
	m.mutex.Lock()
	defer m.mutex.Unlock()
	m.values = append(m.values, box[T]{value})
	return value
}
