# shellcheck shell=bash
# Packs what ./dev has built into release/. See docs/releasing.md.

release_folder=release
release_version=$(awk -F '"' '/^version = / { print $2; exit }' Cargo.toml)

# A release is named by its files, so a tag that says otherwise is a mistake.
check_release_tag() {
  local tag
  tag=$(git describe --tags --exact-match --match 'v*' 2>/dev/null) || return 0
  [ "$tag" = "v$release_version" ] || fail "This commit is tagged $tag, but Cargo.toml says $release_version."
}

# archive NAME FILE...: writes NAME.tar.gz, which unpacks to one folder of that name, with the licences.
archive() {
  local name=$1 staging
  shift
  staging=$(mktemp -d)
  mkdir -p "$staging/$name" "$release_folder"
  cp -R "$@" LICENSE-MIT LICENSE-APACHE "$staging/$name"
  say "Writing $release_folder/$name.tar.gz"
  COPYFILE_DISABLE=1 tar -C "$staging" -czf - "$name" >"$release_folder/$name.tar.gz"
  rm -r "$staging"
}

pack_site_and_package() {
  archive "warren-$release_version-site" dist/*
  step npm pack --silent --pack-destination "$release_folder" ./pkg
}

# pack_command_line BINARY
pack_command_line() {
  local platform suffix=
  platform=$(rustc -vV | sed -n 's/^host: //p')
  case $platform in *windows*) suffix=.exe ;; esac
  archive "warren-$release_version-$platform" "$1$suffix"
}

write_checksums() (
  cd "$release_folder" || exit
  if has sha256sum; then sha256sum warren-*; else shasum -a 256 warren-*; fi >SHA256SUMS
  cat SHA256SUMS
)

# The changelog's section for this version, without its heading.
release_notes() {
  awk -v version="$release_version" '/^## / { wanted = ($2 == version); next } wanted' CHANGELOG.md
}
