package effect

// A change is an effect that is being made, with the location that it acts on.
type change struct {
	*Effect
	location
}

// newChange returns the effect of acting on a target, and false where that holds no file.
func (s *simulation) newChange(kind Kind, t target, followLast bool) (change, bool) {
	e := &Effect{
		Kind: kind, Path: t.path, Spelled: t.spelled, Picked: t.pick != nil,
		Guessed: t.guessed || s.supposing.isAfterFailedCd(), IfEmpty: s.supposing.empty,
		Command: s.command, call: s.Call, remote: t.remote, pick: t.pick, maybe: t.maybe,
	}
	if e.Spelled == "" {
		e.Spelled = s.clean(t.path)
	}
	if s.isStream(e.Spelled) {
		return change{}, false
	}
	if t.remote {
		e.Exists = true
		return change{e, location{t.path, []*node{{}}}}, true
	}
	at := s.tree.find(t.path, followLast || t.pick != nil)
	e.Path, e.Exists, e.Made = at.path, at.node().form != absent, at.node().made
	return change{e, at}, !s.isStream(at.path)
}

// record keeps an effect, unless it adds nothing under the supposition at hand.
func (s *simulation) record(e *Effect) {
	if s.supposing.empty != "" && e.Kind != Delete {
		return
	}
	if s.supposing.isAfterFailedCd() && !e.Destroys() {
		return
	}
	if e.InScript() && !s.countsInScript(e) {
		return
	}
	e.maybe = e.maybe || e.Optional()
	for _, usual := range s.supposing.usual {
		if !s.withinLimit() || (usual.Kind == e.Kind && usual.Path == e.Path && usual.Picked == e.Picked) {
			return
		}
	}
	e.index = len(s.Effects)
	s.Effects = append(s.Effects, e)
}

// put changes the tree, where it is known how.
func (s *simulation) put(c change, n *node) {
	if !c.Picked && !c.remote && !s.supposing.holds() {
		n.made = c.isNew()
		s.tree.put(c.location, n)
	}
}

// isNew reports whether nothing of today's is at the location.
func (c change) isNew() bool { return c.Made || (c.node().form == absent && !existsToday(c.Path)) }
