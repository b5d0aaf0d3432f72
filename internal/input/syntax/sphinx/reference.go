package sphinx

import (
	"slices"
	"strings"

	"relnotes/internal/input/inventory"
)

// Roles reads the roles of one document, in its order.
type Roles struct {
	Inventory inventory.Inventory
	// module is the one that the last "currentmodule" named.
	module string
}

// Note takes in what a directive says of the roles that follow it.
func (r *Roles) Note(directive, argument string) {
	if name := strings.TrimPrefix(directive, "py:"); name == "currentmodule" || name == "module" {
		r.module = strings.TrimSpace(argument)
	}
}

// pythonRoles may name any object of Python, as Sphinx does not hold their types against a full name.
var pythonRoles = strings.Fields("mod func data const class meth attr type exc obj deco")

// standardTypes gives the type of object that a role names, where the two are not called the same.
var standardTypes = map[string]string{"ref": "label", "numref": "label", "option": "cmdoption", "keyword": "label"}

// fits reports whether a role such as "func", "c:func" or "ref" can name an object.
func fits(role string, object inventory.Object) bool {
	domain, name, hasDomain := strings.Cut(role, ":")
	switch {
	case role == "any":
		return true
	case hasDomain && domain != "std":
		return object.Domain == domain
	case hasDomain:
		return fits(name, object)
	case slices.Contains(pythonRoles, role):
		return object.Domain == "py"
	}
	return object.Type == role || object.Type == standardTypes[role]
}

// optionName spells "pip install --user" as an inventory does, "pip-install.--user".
var optionName = strings.NewReplacer(" -", ".-", " ", "-")

// resolve returns what a role's target names, if that is certain.
func (r *Roles) resolve(role, target string) (inventory.Object, bool) {
	name := strings.TrimSuffix(strings.Join(strings.Fields(strings.TrimPrefix(target, "~")), " "), "()")
	// ".Tray" is a Tray in any module. Pages and options are named from where the document stands, which is unknown.
	isPartial := strings.HasPrefix(name, ".") || strings.HasSuffix(role, "doc") || strings.HasSuffix(role, "option")
	if strings.HasSuffix(role, "option") {
		name = optionName.Replace(name)
	}
	name = strings.TrimLeft(name, "./")
	var partial []inventory.Object
	for _, object := range r.Inventory.Ending(name) {
		isLabel := object.Type == "label" || object.Type == "term"
		switch {
		case !fits(role, object):
		case object.Name == name, object.Name == r.module+"."+name, isLabel && strings.EqualFold(object.Name, name):
			return object, true
		case strings.HasSuffix(object.Name, "."+name), strings.HasSuffix(object.Name, "/"+name):
			partial = append(partial, object)
		}
	}
	// An object has several names where a package exports what its modules define.
	differs := func(other inventory.Object) bool { return other.URL != partial[0].URL }
	if !isPartial || len(partial) == 0 || slices.ContainsFunc(partial, differs) {
		return inventory.Object{}, false
	}
	return partial[0], true
}
