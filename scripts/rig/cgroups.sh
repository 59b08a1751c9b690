# shellcheck shell=bash
# Sourced by node.sh: the node's cgroups, in v1, hybrid mode or v2. $N/cgroups lists those that were made.

is_unified() { [[ $(stat -fc %T /sys/fs/cgroup) == cgroup2fs ]]; } # cgroup v2 alone

check_cgroups() {
  local name top=/sys/fs/cgroup/memory
  if is_unified; then
    top=/sys/fs/cgroup
    # Only the machine's own root has no type. Any other cannot have both processes and limited children.
    [[ ! -e $top/cgroup.type ]] || die "the local node needs the machine's cgroups. In a container, use --privileged --cgroupns=host."
    for name in cpu memory pids; do
      grep -qw $name $top/cgroup.controllers || die "the local node needs the $name controller. Boot with cgroup_enable=$name."
    done
  fi
  [[ -w $top ]] || die "the local node needs writable cgroups. In a container, use --privileged."
}

# Offers a v2 cgroup's controllers to its children.
delegate() { # GROUP
  local name
  for name in cpu cpuset memory pids; do
    if grep -qw $name "$1/cgroup.controllers"; then echo +$name >"$1/cgroup.subtree_control"; fi
  done
}

# One new cgroup per hierarchy. In v1 it is below the caller's own, so the caller's limits still bind the Pods.
make_cgroups() {
  local name controllers path mount type options group
  name=k8s-rig-$(openssl rand -hex 4)
  if is_unified; then
    # The caller's cgroup has processes, so no child of it could have limits.
    group=/sys/fs/cgroup/$name
    delegate /sys/fs/cgroup
    mkdir "$group"
    echo "$group" >"$N/cgroups"
    echo "/sys/fs/cgroup cgroup2 rw" >"$N/hierarchies"
    echo 400 >"$group/cpu.weight" # as the shares below
    return
  fi
  while IFS=: read -r _ controllers path; do
    if [[ -z $controllers ]]; then
      type=cgroup2 options=rw mount=$(findmnt -fno TARGET -t cgroup2) || continue
    else
      type=cgroup options=$controllers mount=$(findmnt -fno TARGET -t cgroup -O "$controllers") || continue
      [[ $controllers != name=* ]] || options=none,$controllers
    fi
    [[ -d $mount$path ]] || path= # the hierarchy is already mounted at the caller's cgroup
    group=$mount${path%/}/$name
    mkdir "$group"
    echo "$group" >>"$N/cgroups"
    echo "$mount $type $options" >>"$N/hierarchies"
    # By default the whole cluster would get as much of a busy machine as any one process beside it.
    if [[ -f $group/cpu.shares ]]; then echo 4096 >"$group/cpu.shares"; fi
    if [[ $controllers == cpuset ]]; then
      cat "$group/../cpuset.cpus" >"$group/cpuset.cpus"
      cat "$group/../cpuset.mems" >"$group/cpuset.mems"
    fi
  done </proc/self/cgroup
}

# In v2 the cluster's root can hand out no limits while it has a process of its own.
leave_root_cgroup() {
  local group
  is_unified || return 0
  read -r group <"$N/cgroups"
  mkdir "$group/init"
  echo $$ >"$group/init/cgroup.procs"
  delegate "$group"
}

# Mounted afresh, each hierarchy has the cgroup that `make_cgroups` made as its root.
mount_cgroups() {
  local path type options
  mount -t tmpfs -o mode=755 tmpfs /sys/fs/cgroup
  while read -r path type options; do
    mkdir -p "$path"
    mount -t "$type" -o "$options" "$type" "$path"
  done <"$N/hierarchies"
}

remove_cgroups() {
  local i group
  while read -r group; do
    [[ $group == /sys/fs/cgroup*/k8s-rig-???????? ]] || die "unexpected cgroup $group in $N/cgroups"
    for ((i = 0; i < 200; i++)); do # a cgroup can be removed once its processes are gone
      [[ -d $group ]] || break
      find "$group" -depth -type d -exec rmdir {} + 2>/dev/null || sleep 0.1
    done
    [[ ! -d $group ]] || die "$group is still in use"
  done <"$N/cgroups"
}
