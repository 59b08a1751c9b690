#!/usr/bin/env bash
# install.sh PART...: installs what is missing into .cache (npm packages into node_modules).
#
#   npm            the packages of package-lock.json
#   k8s            Kubernetes, etcd, CoreDNS and Helm
#   debian         containerd, runc, CNI plugins, busybox, iptables and ip: unpacked, so the system stays as it is
#   fluentd        Ruby, Fluentd and the few gems that the demo needs
#   plugins        every other plugin gem, and minitest
#   fluentd-1.16, fluentd-1.20   the oldest and newest Fluentd that Bulkhead supports
#   servers        the destinations listed in rig/servers.txt
#   gems-apart     the plugin gems that cannot share a folder with the others
#   prometheus     Prometheus, promtool and the node exporter, unpacked into .cache/prometheus/root
#   node           the Node.js of the operator's image
#   rubocop, shellcheck, actionlint
#
# Exits with 3 when the machine lacks a prerequisite; the last line then says which, and how to get it.
set -euo pipefail
# shellcheck source=scripts/env.sh
source "$(dirname "$0")/env.sh"
RIG=$ROOT/scripts/rig

need() { # PROGRAM ADVICE
  command -v "$1" >/dev/null && return
  echo "$1 is not installed. $2" >&2
  exit 3
}

# A step is stamped only once it has finished, so one that was interrupted, or whose recipe changed, runs again.
step() { # STAMP RECIPE TITLE COMMAND...
  local since=$SECONDS
  is_stamped "$1" "$2" && return
  (
    if command -v flock >/dev/null; then flock 9; fi # macOS has none
    is_stamped "$1" "$2" && exit
    echo "==> Installing $3" >&2
    rm -f "$1"
    "${@:4}" >&2
    echo "$2" >"$1"
    echo "==> Installed $3 in $((SECONDS - since)) s" >&2
  ) 9>"$CACHE/.lock-$(cksum <<<"${1%/*}" | cut -d' ' -f1)"
}
is_stamped() { [[ -f $1 && $(<"$1") == "$2" ]]; }

conda_create() { # PREFIX PACKAGE...
  need micromamba 'Get it from https://mamba.readthedocs.io/en/latest/installation/micromamba-installation.html and put it on PATH.'
  rm -rf "$1"
  micromamba create --yes --prefix "$1" --override-channels --channel conda-forge "${@:2}" |
    { grep --line-buffered -E '^(Linking|.*(rror|Total download))' || true; }
}
conda() { step "$1/.installed" "${*:2}" "${*:2}" conda_create "$@"; }

# Unpacks the packages, and those of their dependencies that the machine lacks, into FOLDER/root.
debian_unpack() { # FOLDER PACKAGE...
  local missing archive
  local apt=(apt-get -q -o "Dir::State::lists=$1/lists" -o "Dir::Cache=$1/apt" -o Debug::NoLocking=1 -o "APT::Sandbox::User=$(id -un)")
  need apt-get "The tests and the demo take ${*:2} from apt: run them on Debian or Ubuntu."
  rm -rf "$1"
  mkdir -p "$1"/{lists/partial,apt/archives/partial,debs,root}
  "${apt[@]}" update
  missing=$("${apt[@]}" --simulate --no-install-recommends --no-upgrade install "${@:2}" | awk '$1 == "Inst" { print $2 }')
  (cd "$1/debs" && printf '%s\n' "${@:2}" "$missing" | sort -u | xargs "${apt[@]}" download)
  for archive in "$1"/debs/*.deb; do dpkg-deb --extract "$archive" "$1/root"; done
  rm -r "$1"/{lists,apt,debs}
}
debian() { step "$1/.installed" "${*:2}" "${*:2}" debian_unpack "$@"; }

node_programs() {
  local name
  debian "$CACHE/debian" containerd runc containernetworking-plugins busybox-static iptables iproute2
  # The package's own install script would make these links.
  for name in {iptables,ip6tables}{,-save,-restore}; do
    [[ -L $DEBIAN/usr/sbin/$name ]] || ln -s xtables-nft-multi "$DEBIAN/usr/sbin/$name"
  done
}

gem_install() { # FOLDER VERSION LIST...
  local tool
  for tool in cc c++ ar make; do need $tool 'Gems need a compiler. On Debian, run: apt-get install build-essential. On macOS: xcode-select --install'; done
  if [[ $3 == */locked-* ]]; then "$RIG/fluentd.sh" pin "$1" "$3"; else "$RIG/fluentd.sh" install "$@"; fi
}
gems() { # NAME FLUENTD_VERSION LIST
  local list=$RIG/gems/$3.txt
  step "$CACHE/$1/ruby/.installed-$3" "$2 $(cksum <"$list")" "Fluentd $2, gems/$3.txt" gem_install "$CACHE/$1" "$2" "$list"
}
fluentd() { # NAME RUBY_VERSION FLUENTD_VERSION LIST...
  local list init=tini
  [[ $(uname) == Linux ]] || init=
  conda "$CACHE/$1/ruby" "ruby=$2" libcurl ${init:+"$init"}
  for list in "${@:4}"; do gems "$1" "$3" "$list"; done
}
as_the_image() { fluentd fluentd 3.4.8 1.19.2 locked-base base "$@"; } # LIST...

servers() {
  local name source packages
  while read -r -u 3 name source packages; do
    read -ra packages <<<"$packages"
    case $source in
      conda) conda "$CACHE/servers/$name" "${packages[@]}" ;;
      debian) debian "$CACHE/servers/$name" "${packages[@]}" ;;
      *) echo "rig/servers.txt: the source of $name must be conda or debian" >&2 && exit 2 ;;
    esac
  done 3< <(grep '^[^#]' "$RIG/servers.txt")
}

# For gems that would replace some of those under test, were they installed beside Fluentd's.
gem_folder_install() { # FOLDER LIST FLAG...
  local gems
  rm -rf "$1"
  mkdir "$1"
  mapfile -t gems < <(grep -v '^#' "$2")
  "$RIG/fluentd.sh" exec "$CACHE/fluentd" gem install --no-document --install-dir "$1" "${@:3}" "${gems[@]}"
}
gem_folder() { # NAME LIST FLAG...
  local list=$RIG/gems/$2.txt
  as_the_image
  step "$CACHE/$1/.installed" "$(cksum <"$list")" "gems/$2.txt" gem_folder_install "$CACHE/$1" "$list" "${@:3}"
}

# npm writes this record last, so it serves as the stamp, also for an `npm ci` that was run by hand.
npm_packages() {
  local record=$ROOT/node_modules/.package-lock.json command=(ci)
  if [[ -f $record && -x $ROOT/node_modules/.bin/tsx ]]; then
    [[ $ROOT/package-lock.json -nt $record ]] || return 0
    command=(install --no-save) # unlike `ci`, it leaves node_modules usable meanwhile
  fi
  echo '==> Installing npm packages' >&2
  (cd "$ROOT" && npm "${command[@]}" --include=dev --ignore-scripts --no-audit --no-fund >&2)
  touch "$record"
}

for part in "$@"; do
  case $part in
    npm) npm_packages ;;
    k8s) conda "$CACHE/k8s" kubernetes-server=1.34 kubernetes-client=1.34 kubernetes-helm etcd coredns ;;
    debian) node_programs ;;
    fluentd) as_the_image ;;
    plugins) as_the_image tests locked-plugins plugins ;;
    fluentd-1.16) fluentd fluentd-1.16 3.2 1.16.11 base tests ;;
    fluentd-1.20) fluentd fluentd-1.20 3.4.8 1.20.1 base tests ;;
    servers) servers ;;
    gems-apart) gem_folder gems-apart apart --ignore-dependencies ;;
    prometheus) debian "$CACHE/prometheus" prometheus prometheus-node-exporter ;;
    node) conda "$CACHE/node" nodejs=24 ;;
    rubocop) gem_folder rubocop lint ;;
    shellcheck) conda "$CACHE/shellcheck" shellcheck=0.11.0 ;;
    actionlint) conda "$CACHE/actionlint" actionlint=1.7 ;;
    *) echo "install.sh: there is no part named $part" >&2 && exit 2 ;;
  esac
done
