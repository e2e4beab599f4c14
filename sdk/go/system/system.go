// Package system tells a module what its target is, and who it runs as.
package system

import (
	"fmt"
	"math"

	"drover/internal/wire"
	host "drover/internal/wit/imports/drover_plugin_system"
)

// Kernel is what uname gives.
type Kernel struct{ System, NodeName, Release, Version, Machine string }

// Identity is who the module runs as.
type Identity struct {
	UID, EffectiveUID, GID, EffectiveGID int
	Groups                               []int
	Umask                                uint32
}

// User is an account.
type User struct {
	Name               string
	UID, GID           int
	Gecos, Home, Shell string
}

// Group is a group of accounts.
type Group struct {
	Name    string
	GID     int
	Members []string
}

// Uname describes the kernel.
func Uname() Kernel { return Kernel(host.GetKernel()) }

// Current returns who the module runs as.
func Current() Identity {
	found := host.GetIdentity()
	groups := make([]int, len(found.Groups))
	for position, gid := range found.Groups {
		groups[position] = int(gid)
	}
	return Identity{
		UID: int(found.Uid), EffectiveUID: int(found.EffectiveUid),
		GID: int(found.Gid), EffectiveGID: int(found.EffectiveGid),
		Groups: groups, Umask: found.Umask,
	}
}

// FindUser asks the system's name service for a name or an id. It returns nil if there is no such user.
func FindUser[T string | int](nameOrID T) (*User, error) {
	wanted, possible := account(nameOrID)
	if !possible {
		return nil, nil
	}
	found, err := wire.Result("find the user", fmt.Sprint(nameOrID), host.FindUser(wanted))
	if err != nil || found.IsNone() {
		return nil, err
	}
	user := found.Some()
	return &User{user.Name, int(user.Uid), int(user.Gid), user.Gecos, user.Home, user.Shell}, nil
}

// FindGroup is [FindUser], for a group.
func FindGroup[T string | int](nameOrID T) (*Group, error) {
	wanted, possible := account(nameOrID)
	if !possible {
		return nil, nil
	}
	found, err := wire.Result("find the group", fmt.Sprint(nameOrID), host.FindGroup(wanted))
	if err != nil || found.IsNone() {
		return nil, err
	}
	group := found.Some()
	return &Group{group.Name, int(group.Gid), group.Members}, nil
}

func account(nameOrID any) (wanted host.Account, possible bool) {
	if id, isID := nameOrID.(int); isID {
		return host.MakeAccountId(uint32(id)), id >= 0 && id <= math.MaxUint32
	}
	return host.MakeAccountName(wire.OSString(nameOrID.(string))), true
}
